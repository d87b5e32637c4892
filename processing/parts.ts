import { join } from 'node:path';
import { BuiltInCheckpoints } from './checkpoints/built-in';
import type { CheckpointStore } from './checkpoints/checkpoint-store';
import type { DatasetStore } from './datasets/dataset-store';
import { DuckDbStore } from './datasets/duckdb/store';
import { BuiltInLog } from './topics/built-in/log';
import type { TopicLog } from './topics/topic-log';

/** The three seams. Only this file knows which implementation is behind each. */
export interface Parts {
  topics: TopicLog;
  datasets: DatasetStore;
  checkpoints: CheckpointStore;
}

export async function openParts(dataDir: string): Promise<Parts> {
  const topics = await BuiltInLog.open(join(dataDir, 'topics'));
  const checkpoints = await BuiltInCheckpoints.open(join(dataDir, 'checkpoints'));
  const datasets = await DuckDbStore.open(join(dataDir, 'datasets.duckdb'));
  return { topics, datasets, checkpoints };
}

export async function closeParts({ topics, datasets, checkpoints }: Parts): Promise<void> {
  await Promise.all([topics.close(), datasets.close(), checkpoints.close()]);
}
