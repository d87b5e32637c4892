import { Superseded, type Checkpoints } from '../checkpoints/checkpoint-store';
import { pause } from '../wait';
import { beginRun } from './begin-run';
import type { Deployed } from './deployed';
import { Inputs } from './inputs';
import { Runs, addPart, runOfPart, type AppRun, type Part, type Run } from './runs';
import type { Services } from './services';
import { NeedsPerson, type Turn } from './supervised';

const LOOK_AGAIN_MS = 200;

/** Offsets mean nothing in another log, and another store lacks the rows that were delivered. */
export function mismatchOf(
  app: string,
  run: AppRun,
  part: 'topics' | 'datasets',
  identity: string,
): string | undefined {
  if (run.identities[part] === identity) return undefined;
  const [was, now] = [run.identities[part], identity];
  return `App “${app}” ran with its ${part} in ${was}, and they are now in ${now}. Go back to the old settings, or run: streamgauge rebuild ${app}`;
}

/** Finds or begins the app's run, and becomes the owner of one part of it. Gives nothing if the turn ends first. */
export async function joinRun(
  services: Services,
  deployed: Deployed,
  part: Part,
  turn: Turn,
): Promise<{ run: AppRun; id: string; checkpoints: Checkpoints } | undefined> {
  const store = services.checkpoints;
  let run: AppRun | undefined;
  while (!(run = await currentRun(services, deployed, part === 'shard0'))) {
    turn.working();
    await pause(LOOK_AGAIN_MS, turn.signal);
    if (turn.signal.aborted) return undefined;
  }
  const inputs = await Inputs.open(services, run);
  const { name } = deployed.app;
  const mismatch =
    mismatchOf(name, run, 'topics', await inputs.identity()) ??
    mismatchOf(name, run, 'datasets', services.datasets.identity);
  if (mismatch) throw new NeedsPerson(mismatch);

  const id = await addPart(store, run, part);
  const checkpoints = await store.take(id);
  const runs = await Runs.list(store);
  if (runs.has(run, 'retired') || runs.latestOf(deployed.id)?.id !== run.id) throw new Superseded();
  if (part === 'shard0')
    await dropRuns(services, runs, (other) => other.of === deployed.id && run.replaces.includes(runOfPart(other.id)));
  return { run, id, checkpoints };
}

async function currentRun(services: Services, deployed: Deployed, mayBegin: boolean): Promise<AppRun | undefined> {
  const runs = await Runs.list(services.checkpoints);
  const latest = runs.latestOf(deployed.id);
  if (latest?.fingerprint === deployed.fingerprint && !runs.has(latest, 'retired')) return latest;
  // A later number means that this worker has yet to hear of an edit.
  return mayBegin && (latest?.number ?? 0) <= deployed.number ? beginRun(services, deployed, latest) : undefined;
}

export async function dropRuns(
  { checkpoints, cluster }: Services,
  runs: Runs,
  isDone: (run: Run) => boolean,
): Promise<void> {
  for (const run of runs.apps.filter(isDone))
    if (run.spread.by !== 'partition') await cluster?.shuffle(run.id, run.shards).drop();
  for (const { id } of runs.all.filter(isDone)) await checkpoints.drop(id);
}
