import { createHash } from 'node:crypto';
import type { Spread } from '@/lib/apps/spread';
import type { StateShape } from '@/lib/apps/state-shape';
import type { CheckpointReader, CheckpointStore } from '../checkpoints/checkpoint-store';
import type { Offsets } from '../topics/topic-log';
import type { Reading } from './inputs';

/** A place in the topic that a rebuild has to reach. Until then it sends nothing to `topics`, which have had it. */
export interface Mark {
  offsets: Offsets;
  /** The event time that had been reached there, so that what was closed then is not sent again. */
  time: number | null;
  topics: string[];
  /** What lies before it is no news, so it sends no messages. */
  isPast?: true;
}

/** Anything that has an entry in the checkpoint store. */
export interface Run {
  id: string;
  /** The id of its definition. */
  of: string;
  /** Earlier runs, whose datasets are deleted with this one's. */
  replaces?: string[];
}

/** The version of its definition that a run is on. */
export interface RunVersion {
  /** Rises with each edit and each rebuild. */
  number: number;
  /** Of all in the definition that decides the results; and of that and the replays that it is to read. */
  effect: string;
  fingerprint: string;
  /** Of how events are dated. Event times of runs that differ in it cannot be compared. */
  dating: string;
  /** The topics and outside systems that it has sent to. */
  writes: string[];
  /** By outside target: a hash of its settings. */
  outside: Record<string, string>;
  shape: StateShape;
}

/**
 * One pass of an app over its topics, with its own state and dataset generations. The description never changes. Its
 * shards, the later versions that it went on with, and the notes that it is live or retired, are entries of their own.
 */
export interface AppRun extends Run, RunVersion, Reading {
  from: string;
  starts: Offsets;
  /** By topic: the one that gets what a mark keeps from it. */
  replays: Record<string, string>;
  /** The orders that had been given when it began. */
  retries: number;
  writings: number;
  shards: number;
  spread: Spread;
  /** By shard. */
  marks: Mark[][];
  identities: { topics: string; datasets: string };
  /** The earlier runs, whose datasets show until this one's are ready. */
  replaces: string[];
}

export type Part = `shard${number}` | `router${number}` | `edit${number}` | 'live' | 'retired';

export const partId = (run: Run, part: Part): string => `${run.id}-${part}`;

export const runOfPart = (id: string): string => id.split('-')[0];

export const shortHash = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

/** The checkpoint store's entries at one moment. */
export class Runs {
  private constructor(readonly all: Run[]) {}

  static async list(checkpoints: CheckpointStore): Promise<Runs> {
    return new Runs((await checkpoints.runs()).map(({ description }) => JSON.parse(description) as Run));
  }

  get apps(): AppRun[] {
    const edits = this.all
      .filter((entry): entry is Run & { version: RunVersion } => 'version' in entry && /-edit\d+$/.test(entry.id))
      .sort((a, b) => a.id.length - b.id.length || a.id.localeCompare(b.id));
    return this.all
      .filter((run): run is AppRun => 'fingerprint' in run && 'marks' in run)
      .map((run) => ({ ...run, ...edits.findLast(({ id }) => runOfPart(id) === run.id)?.version }));
  }

  latestOf(definitionId: string): AppRun | undefined {
    return this.apps.filter(({ of }) => of === definitionId).sort((a, b) => b.replaces.length - a.replaces.length)[0];
  }

  has(run: Run, part: Part): boolean {
    return this.all.some(({ id }) => id === partId(run, part));
  }
}

export async function addPart(
  checkpoints: CheckpointStore,
  run: Run,
  part: Part,
  version?: RunVersion,
): Promise<string> {
  const entry = { id: partId(run, part), of: run.of, version };
  await checkpoints.create(entry.id, JSON.stringify(entry));
  return entry.id;
}

/** Through a shuffle every shard sees every partition. Without one, each reads its own. */
export function partitionsOf({ shards, spread }: AppRun, shard: number): (partition: number) => boolean {
  return (partition) => spread.by !== 'partition' || partition % shards === shard;
}

export function shardsOf(store: CheckpointStore, run: AppRun): CheckpointReader[] {
  return run.marks.map((_, shard) => store.read(partId(run, `shard${shard}`)));
}
