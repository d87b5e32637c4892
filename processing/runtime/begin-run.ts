import { misfitOf } from '@/lib/apps/state-shape';
import type { Checkpoints } from '../checkpoints/checkpoint-store';
import { carryOwed } from '../enrich/later/jobs';
import { distance } from '../topics/topic-log';
import type { Deployed } from './deployed';
import { describeRun } from './describe-run';
import { Inputs, carryOffsets } from './inputs';
import { noteReplays } from './replays';
import { fromOf, isSameLayout, versionOf } from './run-version';
import { Runs, addPart, shardsOf, type AppRun } from './runs';
import type { Services } from './services';
import { NeedsPerson } from './supervised';

/** Says why making the app's figures again would lose some, if it would. */
export async function historyAtRisk(
  services: Services,
  deployed: Deployed,
  earlier: AppRun | undefined,
): Promise<string | undefined> {
  // Whoever points an app at another topic or time means to have other figures.
  const shared = deployed.reads.filter((topic) => earlier?.reads.includes(topic));
  if (!earlier || shared.length === 0 || earlier.from !== fromOf(deployed)) return undefined;
  const inputs = await Inputs.open(services, deployed);
  const held = carryOffsets(await inputs.starts(), deployed, earlier);
  const gone = earlier.identities.topics === (await inputs.identity()) ? distance(earlier.starts, held) : 'any';
  if (gone === 0) return undefined;
  return `Topic “${shared.join('” or “')}” no longer holds ${gone} of the records that the app’s figures came from, so a rebuild would lose that history. To go ahead, run: streamgauge rebuild ${deployed.app.name} --discard-history`;
}

/** Says why the run could not go on with this version, if it could not. */
export function whyNotContinue(services: Services, deployed: Deployed, run: AppRun): string | undefined {
  if (!isSameLayout(run, deployed)) return 'The edit changes how the app is spread over workers.';
  return misfitOf(run.shape, versionOf(services, deployed).shape);
}

/** Goes on with `earlier` on the new version, or starts a run in its place. Only the owner of the first shard does this. */
export async function beginRun(services: Services, deployed: Deployed, earlier: AppRun | undefined): Promise<AppRun> {
  const { checkpoints } = services;
  const { edit } = deployed.orders;
  const way = edit?.run === earlier?.id && edit?.effect === deployed.effect ? edit.way : 'rebuild';
  const risk = way === 'discardHistory' ? undefined : await historyAtRisk(services, deployed, earlier);
  const runs = await Runs.list(checkpoints);
  const isWanted =
    earlier?.effect === deployed.effect || (way === 'continue' && !whyNotContinue(services, deployed, earlier!));
  const hasSameFeeds = JSON.stringify(earlier?.feeds) === JSON.stringify(deployed.feeds);
  // A rebuild upstream is no reason to lose history, or to stop.
  if (earlier && isWanted && (hasSameFeeds || risk) && !runs.has(earlier, 'retired')) {
    const version = versionOf(services, deployed);
    const writes = [...new Set([...earlier.writes, ...version.writes])];
    const edits = runs.all.filter(({ id }) => id.startsWith(`${earlier.id}-edit`)).length;
    await addPart(checkpoints, earlier, `edit${edits}`, { ...version, writes });
  } else if (risk) throw new NeedsPerson(risk);
  else {
    const run = await describeRun(services, deployed, earlier);
    const openFirst = async (): Promise<Checkpoints> => checkpoints.take(await addPart(checkpoints, run, 'shard0'));
    for (const shard of earlier ? shardsOf(checkpoints, earlier) : []) await carryOwed(shard, openFirst);
    await checkpoints.create(run.id, JSON.stringify(run));
    await noteReplays(services, run, false);
  }
  return (await Runs.list(checkpoints)).latestOf(deployed.id)!;
}
