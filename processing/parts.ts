import { join } from 'node:path';
import type { KafkaConnection } from '@/lib/connectors/kafka';
import type { CheckpointStore } from './checkpoints/checkpoint-store';
import type { Cluster } from './cluster/cluster';
import type { KafkaLog } from './connectors/kafka/log';
import { kafkaSettings, settingsOfConnection, type KafkaSettings } from './connectors/kafka/settings';
import type { DatasetStore } from './datasets/dataset-store';
import { NO_SIGNALS, type Signals } from './signals/signals';
import { TopicLogs } from './topics/topic-logs';

/** The three seams. Only this file knows which implementation is behind each, and it loads only those in use. */
export interface Parts {
  topics: TopicLogs;
  datasets: DatasetStore;
  checkpoints: CheckpointStore;
  signals: Signals;
  /** Absent on one machine. */
  cluster?: Cluster;
}

/** Workers can share the work only if none of it is kept in a folder. */
export const isClustered = (): boolean =>
  Boolean(process.env.KAFKA_BROKERS && process.env.OPENSEARCH_URL && process.env.DATABASE_URL);

async function openKafka(settings: KafkaSettings): Promise<KafkaLog> {
  return new (await import('./connectors/kafka/log')).KafkaLog(settings);
}

async function openCheckpoints(dataDir: string): Promise<CheckpointStore> {
  if (process.env.DATABASE_URL) return new (await import('./checkpoints/postgres')).PostgresCheckpoints();
  return (await import('./checkpoints/built-in')).BuiltInCheckpoints.open(join(dataDir, 'checkpoints'));
}

async function openDatasets(dataDir: string): Promise<DatasetStore> {
  if (!process.env.OPENSEARCH_URL)
    return (await import('./datasets/duckdb/store')).DuckDbStore.open(join(dataDir, 'datasets.duckdb'));
  const [{ OpenSearchStore }, { openSearchSettings }] = await Promise.all([
    import('./datasets/opensearch/store'),
    import('./datasets/opensearch/settings'),
  ]);
  return OpenSearchStore.open(openSearchSettings(process.env)!);
}

/** The control database must be open. */
export async function openParts(dataDir: string): Promise<Parts> {
  const settings = kafkaSettings(process.env);
  const kafka = settings && (await openKafka(settings));
  const own = kafka ?? (await (await import('./topics/built-in/log')).BuiltInLog.open(join(dataDir, 'topics')));
  await own.identity();
  const topics = new TopicLogs(own, async (connection: KafkaConnection) =>
    openKafka(await settingsOfConnection(connection)),
  );
  const parts = {
    topics,
    checkpoints: await openCheckpoints(dataDir),
    datasets: await openDatasets(dataDir),
    signals: NO_SIGNALS,
  };
  if (!isClustered()) return parts;
  const [{ KafkaCluster }, { PostgresSignals }] = await Promise.all([
    import('./cluster/kafka-cluster'),
    import('./signals/postgres'),
  ]);
  return { ...parts, cluster: new KafkaCluster(kafka!), signals: await PostgresSignals.open() };
}

export async function closeParts({ topics, datasets, checkpoints, signals, cluster }: Parts): Promise<void> {
  await cluster?.close();
  await Promise.all([topics.close(), datasets.close(), checkpoints.close(), signals.close()]);
}
