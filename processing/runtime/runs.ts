import { createHash } from 'node:crypto';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { targetsOf, type App } from '@/lib/definitions/app';
import type { CheckpointStore } from '../checkpoints/checkpoint-store';
import type { Offsets } from '../topics/topic-log';
import { deliverOutbox } from './delivery';
import { readHead } from './head';
import type { Services } from './services';

/** A place in the topic that a rebuild has to reach. Until then it sends nothing to `topics`, which have had it. */
export interface Mark {
  offsets: Offsets;
  tickedAt: number | null;
  topics: string[];
}

/** One pass of one definition over its input, with its own state and dataset generations. */
export interface Run {
  id: string;
  /** The id of its definition. */
  of: string;
}

export interface AppRun extends Run {
  /** Counts the app's runs. */
  number: number;
  /** Of all in the definition that decides the results. */
  fingerprint: string;
  reads: string;
  writes: string[];
  marks: Mark[];
  identities: { topics: string; datasets: string };
}

export const shortHash = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

export async function listRuns<Listed extends Run = Run>(checkpoints: CheckpointStore): Promise<Listed[]> {
  return (await checkpoints.runs()).map(({ description }) => JSON.parse(description) as Listed);
}

export function fingerprintOf(app: App, { installation }: Pick<Services, 'installation'>): string {
  return shortHash({
    ...app,
    description: undefined,
    timeZone: undefined,
    zone: app.timeZone ?? installation.timeZone,
  });
}

/** Newest first. */
export async function runsOf(checkpoints: CheckpointStore, { id }: StoredDefinition): Promise<AppRun[]> {
  return (await listRuns<AppRun>(checkpoints)).filter((run) => run.of === id).sort((a, b) => b.number - a.number);
}

/** The app's run, which is a new one if its definition has changed in any way that could change a figure. */
export async function currentRun(services: Services, stored: StoredDefinition<App>): Promise<AppRun> {
  const { checkpoints, topics, datasets } = services;
  const app = stored.definition;
  const earlier = await runsOf(checkpoints, stored);
  const fingerprint = fingerprintOf(app, services);
  let run = earlier[0]?.fingerprint === fingerprint ? earlier.shift() : undefined;
  if (!run) {
    const number = (earlier[0]?.number ?? 0) + 1;
    const caughtUp: Mark = { offsets: await topics.ends(app.ingress.topic), tickedAt: null, topics: [] };
    run = {
      id: shortHash([stored.id, number, fingerprint]),
      of: stored.id,
      number,
      fingerprint,
      reads: app.ingress.topic,
      writes: targetsOf(app, 'topic'),
      marks: earlier[0] ? [...(await retire(services, earlier[0], app)), caughtUp] : [],
      identities: { topics: topics.identity, datasets: datasets.identity },
    };
    await checkpoints.create(run.id, JSON.stringify(run));
  }
  for (const { id } of earlier) await checkpoints.drop(id);
  return run;
}

/** Ends a run, and says how far it had served each topic that it wrote. */
async function retire(services: Services, run: AppRun, successor: App): Promise<Mark[]> {
  const checkpoints = await services.checkpoints.take(run.id);
  // Its datasets are about to be made again, or are gone already.
  await deliverOutbox(services, run, checkpoints, (delivery) => 'topic' in delivery);
  if (run.reads !== successor.ingress.topic) return [];
  const { progress, tickedAt, marksPassed } = await readHead(checkpoints);
  const marks = [{ offsets: progress.offsets, tickedAt, topics: run.writes }, ...run.marks.slice(marksPassed)];
  return marks.filter(({ topics }) => topics.length > 0);
}
