import type { Admin, Broker, Cluster, Kafka } from 'kafkajs';
import pRetry from 'p-retry';
import { Problem, isProblem } from '@/lib/problem';
import { ServiceDown } from '@/lib/service-down';
import type { Offsets } from '../../topics/topic-log';
import { createCluster, createKafka, errorType } from './kafkajs';
import type { KafkaSettings } from './settings';

/** The broker that leads each partition, by partition. */
export type Leaders = number[];

export const [LATEST, EARLIEST] = [-1, -2];

export class NoSuchTopic extends Problem {
  constructor(label: string, topic: string) {
    super(404, `${label} has no topic “${topic}”.`);
  }
}

/** A set of connections to one cluster. After a failure they are all made afresh, which also finds new leaders. */
export class KafkaClient {
  kafka: Kafka;
  private connected?: Promise<Cluster>;
  private isClosed = false;

  constructor(readonly settings: KafkaSettings) {
    this.kafka = createKafka(settings);
  }

  /** `work` is tried again after a passing fault, such as a leader moving, so it must be safe to repeat. */
  async use<Result>(work: (cluster: Cluster) => Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      if (this.isClosed) throw new Error('The connection was closed.');
      const connected = (this.connected ??= this.connect());
      try {
        return await work(await connected);
      } catch (error) {
        // A refusal comes over a sound connection.
        if (!isProblem(error) && errorType(error) === undefined && this.connected === connected) void this.disconnect();
        throw error;
      }
    };
    return pRetry(attempt, {
      retries: 3,
      minTimeout: 50,
      maxRetryTime: 3000,
      shouldRetry: ({ error }) => !isProblem(error) && !this.isClosed,
    }).catch((error: unknown) => {
      throw isProblem(error) ? error : new ServiceDown(this.settings.label, error);
    });
  }

  withAdmin<Result>(work: (admin: Admin) => Promise<Result>): Promise<Result> {
    return this.use(async () => {
      const admin = this.kafka.admin();
      try {
        await admin.connect();
        return await work(admin);
      } finally {
        await admin.disconnect();
      }
    });
  }

  async leaders(cluster: Cluster, topic: string): Promise<Leaders> {
    try {
      const { topicMetadata } = await (await anyBroker(cluster)).metadata([topic]);
      return topicMetadata[0].partitionMetadata
        .toSorted((a, b) => a.partitionId - b.partitionId)
        .map(({ leader }) => leader);
    } catch (error) {
      throw errorType(error) === 'UNKNOWN_TOPIC_OR_PARTITION' ? new NoSuchTopic(this.settings.label, topic) : error;
    }
  }

  /** The first offset at or after a time, `EARLIEST` or `LATEST`. It is -1 where no record is that late. */
  offsets(topic: string, timestamp: number): Promise<Offsets> {
    return this.use(async (cluster) => {
      const found = await byLeader(cluster, await this.leaders(cluster, topic), async (broker, partitions) => {
        const request = {
          isolationLevel: 1,
          topics: [{ topic, partitions: partitions.map((partition) => ({ partition, timestamp })) }],
        };
        return (await (broker as unknown as OffsetLister).listOffsets(request)).responses[0].partitions;
      });
      return Object.fromEntries(found.flat().map(({ partition, offset }) => [partition, Number(offset)]));
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.disconnect();
  }

  private async connect(): Promise<Cluster> {
    let cluster: Cluster | undefined;
    try {
      // A stored secret may have been added or changed since.
      if (this.settings.renewed) this.kafka = createKafka(await this.settings.renewed());
      cluster = createCluster(this.kafka);
      await cluster.connect();
      await cluster.refreshMetadata();
      return cluster;
    } catch (error) {
      this.connected = undefined;
      await cluster?.disconnect();
      throw error;
    }
  }

  private async disconnect(): Promise<void> {
    const { connected } = this;
    this.connected = undefined;
    await connected?.then((cluster) => cluster.disconnect()).catch(() => undefined);
  }
}

interface OffsetLister {
  listOffsets(request: object): Promise<{ responses: { partitions: { partition: number; offset: string }[] }[] }>;
}

export function anyBroker(cluster: Cluster): Promise<Broker> {
  const nodes = cluster.getNodeIds();
  return cluster.findBroker({ nodeId: String(nodes[Math.floor(Math.random() * nodes.length)]) });
}

/** Asks each leader about its own share of `partitions`, all at once. */
export function byLeader<Result>(
  cluster: Cluster,
  leaders: Leaders,
  ask: (broker: Broker, partitions: number[]) => Promise<Result>,
  partitions = [...leaders.keys()],
): Promise<Result[]> {
  return Promise.all(
    [...new Set(partitions.map((partition) => leaders[partition]))].map(async (node) =>
      ask(
        await cluster.findBroker({ nodeId: String(node) }),
        partitions.filter((partition) => leaders[partition] === node),
      ),
    ),
  );
}
