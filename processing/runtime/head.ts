import type { CheckpointReader, CheckpointStore } from '../checkpoints/checkpoint-store';
import { startingProgress, type Progress } from '../engine/progress';
import { onlyPartitions } from '../topics/topic-log';
import { partitionsOf, shardsOf, type AppRun } from './runs';

/** The row that every checkpoint of an app rewrites. */
export interface Head {
  /** Counts the checkpoints. */
  sequence: number;
  /** The latest checkpoint that had outputs. */
  lastOutputs: number;
  progress: Progress;
  /** The topics that the app writes have been told that more is coming, and hold time back for it. */
  holding: boolean;
  /** Where to read the shuffle from, for a shard that has one. */
  cursor: number;
  /** How many of the run's marks are behind it. */
  marksPassed: number;
  /** How many rejected events have been listed. */
  listed: number;
  /** How many of the orders to take rejected events again it has carried out, and how far it is with the next. */
  retries: number;
  retrying?: { order: number; next: number; upTo: number };
  /** The same, for orders to have history written about. */
  writings: number;
}

/** The engine's own keys all start with a letter. */
export const HEAD_KEY = '!head';

export async function readHead(checkpoints: CheckpointReader, run: AppRun, shard: number): Promise<Head> {
  const [stored] = await checkpoints.get([HEAD_KEY]);
  if (stored !== undefined) return JSON.parse(stored) as Head;
  const progress = { ...startingProgress(), offsets: onlyPartitions(run.starts, partitionsOf(run, shard)) };
  return {
    sequence: 0,
    lastOutputs: 0,
    progress,
    holding: false,
    cursor: 0,
    marksPassed: 0,
    listed: 0,
    retries: run.retries,
    writings: run.writings,
  };
}

export function readHeads(store: CheckpointStore, run: AppRun): Promise<Head[]> {
  return Promise.all(shardsOf(store, run).map((checkpoints, shard) => readHead(checkpoints, run, shard)));
}
