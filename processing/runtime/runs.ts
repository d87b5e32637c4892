import { createHash } from 'node:crypto';
import type { Spread } from '@/lib/apps/spread';
import type { CheckpointStore } from '../checkpoints/checkpoint-store';
import type { Offsets } from '../topics/topic-log';

/** A place in the topic that a rebuild has to reach. Until then it sends nothing to `topics`, which have had it. */
export interface Mark {
  offsets: Offsets;
  /** The event time that had been reached there, so that what was closed then is not sent again. */
  time: number | null;
  topics: string[];
}

/** Anything that has an entry in the checkpoint store. */
export interface Run {
  id: string;
  /** The id of its definition. */
  of: string;
  /** Earlier runs, whose datasets are deleted with this one's. */
  replaces?: string[];
}

/**
 * One pass of one version of an app over its topic, with its own state and dataset generations. The description
 * never changes. Its shards, and the notes that it is live or retired, are entries of their own.
 */
export interface AppRun extends Run {
  /** Rises with each edit and each rebuild. */
  number: number;
  /** Of all in the definition that decides the results. */
  fingerprint: string;
  reads: string;
  from: string;
  /** Of how events are dated. Event times of runs that differ in it cannot be compared. */
  dating: string;
  starts: Offsets;
  writes: string[];
  shards: number;
  spread: Spread;
  /** By shard. */
  marks: Mark[][];
  identities: { topics: string; datasets: string };
  /** The earlier runs, whose datasets show until this one's are ready. */
  replaces: string[];
}

export type Part = `shard${number}` | `router${number}` | 'live' | 'retired';

export const partId = (run: Run, part: Part): string => `${run.id}-${part}`;

export const shortHash = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

/** The checkpoint store's entries at one moment. */
export class Runs {
  private constructor(readonly all: Run[]) {}

  static async list(checkpoints: CheckpointStore): Promise<Runs> {
    return new Runs((await checkpoints.runs()).map(({ description }) => JSON.parse(description) as Run));
  }

  get apps(): AppRun[] {
    return this.all.filter((run): run is AppRun => 'fingerprint' in run);
  }

  latestOf(definitionId: string): AppRun | undefined {
    return this.apps.filter(({ of }) => of === definitionId).sort((a, b) => b.replaces.length - a.replaces.length)[0];
  }

  has(run: Run, part: Part): boolean {
    return this.all.some(({ id }) => id === partId(run, part));
  }
}

export async function addPart(checkpoints: CheckpointStore, run: Run, part: Part): Promise<string> {
  const entry: Run = { id: partId(run, part), of: run.of };
  await checkpoints.create(entry.id, JSON.stringify(entry));
  return entry.id;
}

/** Through a shuffle every shard sees every partition. Without one, each reads its own. */
export function partitionsOf({ shards, spread }: AppRun, shard: number): (partition: number) => boolean {
  return (partition) => spread.by !== 'partition' || partition % shards === shard;
}
