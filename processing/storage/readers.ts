import { downstreamOf } from '@/lib/definitions/app';
import { historyAtRisk } from '../runtime/begin-run';
import type { Deployed } from '../runtime/deployed';
import { Runs } from '../runtime/runs';
import type { Worker } from '../service';
import { settleWithholding, type Withholding } from '../topics/withholdings';

export function readersOf({ fleet }: Worker, topic: string): Deployed[] {
  return fleet.apps.filter(({ reads }) => reads.includes(topic));
}

/** These apps, and those that follow them in a rebuild. */
export function withDownstream({ fleet }: Worker, first: Deployed[]): Deployed[] {
  const apps = fleet.apps.map(({ app }) => app);
  const names = first.flatMap(({ app }) => [app, ...downstreamOf(app, apps)]).map(({ name }) => name);
  return fleet.apps.filter(({ app }) => names.includes(app.name));
}

/** Why rebuilding the app would lose history, if it would. */
export async function lossInRebuild({ services }: Worker, deployed: Deployed): Promise<string | undefined> {
  return historyAtRisk(services, deployed, (await Runs.list(services.checkpoints)).latestOf(deployed.id));
}

/** What is owed is stored with the withholding, so that the sweeper asks for it if a crash comes first. */
export async function rebuildOwed(worker: Worker, withheld: Withholding[], discardHistory = false): Promise<void> {
  const owed = withheld.flatMap((each) => each.owed);
  for (const { app } of worker.fleet.apps)
    if (owed.includes(app.name)) await worker.calls.rebuild(app.name, discardHistory);
  for (const { id } of withheld) await settleWithholding(id, 'owed');
}
