import { misfitOf, stateShapeOf } from '@/lib/apps/state-shape';
import { resolveMoment } from '@/lib/time/relative';
import type { Checkpoints } from '../checkpoints/checkpoint-store';
import { carryOwed } from '../enrich/later/jobs';
import { Queues } from '../destinations/queues';
import { distance, onlyPartitions, type Offsets } from '../topics/topic-log';
import { deliverOutbox } from './delivery';
import { programOf, type Deployed } from './deployed';
import { readHead } from './head';
import { Inputs, PARTITIONS_PER_TOPIC, carryOffsets } from './inputs';
import { noteReplays, replayName } from './replays';
import { Runs, addPart, shardsOf, shortHash, type AppRun, type Mark, type RunVersion } from './runs';
import type { Services } from './services';
import { NeedsPerson } from './supervised';

const fromOf = ({ app }: Deployed): string => app.ingress.from ?? 'start';

const isSameLayout = (run: AppRun, { shards, spread }: Deployed): boolean =>
  run.shards === shards && JSON.stringify(run.spread) === JSON.stringify(spread);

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

function versionOf(services: Services, { app, number, effect, fingerprint }: Deployed): RunVersion {
  const program = programOf(services, app);
  return {
    number,
    effect,
    fingerprint,
    dating: shortHash([app.ingress.time, program.zone.name]),
    writes: [...new Set(program.egresses.flatMap(({ type, target }) => (type === 'dataset' ? [] : target)))],
    shape: stateShapeOf(app, program),
  };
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

async function describeRun(services: Services, deployed: Deployed, earlier: AppRun | undefined): Promise<AppRun> {
  const { app, reads, feeds, shards, spread } = deployed;
  const [from, version, program] = [fromOf(deployed), versionOf(services, deployed), programOf(services, app)];
  const inputs = await Inputs.open(services, deployed);
  const identities = { topics: await inputs.identity(), datasets: services.datasets.identity };
  const carried = (offsets: Offsets): Offsets =>
    earlier?.identities.topics === identities.topics ? carryOffsets(offsets, earlier, deployed) : {};
  // `now` means when the app was first made, and not each time that it is rebuilt.
  const wanted = {
    ...(await inputs.starts(resolveMoment(from, Date.now(), program.zone))),
    ...(earlier?.from === from && carried(earlier.starts)),
  };
  const held = await inputs.starts();

  const served = earlier ? await retire(services, earlier) : [];
  const ends = await inputs.ends();
  const starts = mapOffsets(held, (first, partition) =>
    Math.min(Math.max(first, wanted[partition] ?? 0), ends[partition] ?? first),
  );
  const tellsOthers = version.writes.length > 0;
  const known = earlier ? carried(mapOffsets(carryOffsets(ends, deployed, earlier), () => 0)) : {};
  const ofReplays = onlyPartitions(ends, (partition) => partition >= reads.length * PARTITIONS_PER_TOPIC);
  const ofNewTopics = onlyPartitions(ends, (partition) => !(partition in known));
  const inherit = (mark: Mark): Mark[] => {
    const offsets = carried(mark.offsets);
    // A topic that was made anew under its old name ends before places that had been read.
    if (Object.keys(offsets).length === 0 || distance(ends, offsets) > 0) return [];
    return [
      { ...mark, offsets: { ...offsets, ...ofReplays }, time: earlier!.dating === version.dating ? mark.time : null },
    ];
  };
  const marksOf = (shard: number): Mark[] => {
    const own =
      earlier && isSameLayout(earlier, deployed) ? served[shard] : served.length === 1 ? served[0] : undefined;
    const inherited = tellsOthers ? (own ?? servedByAll(app.name, served)).flatMap(inherit) : [];
    const past: Mark[] =
      tellsOthers && distance(starts, ofNewTopics) > 0
        ? [{ offsets: ofNewTopics, time: null, topics: [], isPast: true }]
        : [];
    return [...inherited, ...past, ...(earlier ? [{ offsets: ends, time: null, topics: [] }] : [])];
  };

  const id = shortHash([deployed.id, earlier?.id, deployed.fingerprint]);
  const servedTopics = new Set(served.flat().flatMap(({ topics }) => topics));
  const replayed = program.egresses.filter(
    ({ type, target }) => type === 'topic' && !target.includes('/') && servedTopics.has(target),
  );
  return {
    id,
    of: deployed.id,
    ...version,
    reads,
    feeds,
    from,
    starts,
    replays: Object.fromEntries(replayed.map(({ target }, position) => [target, replayName(id, position)])),
    retries: deployed.orders.retries,
    writings: deployed.orders.writings,
    shards,
    spread,
    marks: Array.from({ length: shards }, (_, shard) => marksOf(shard)),
    identities,
    replaces: earlier ? [...earlier.replaces, earlier.id] : [],
  };
}

function mapOffsets(offsets: Offsets, change: (offset: number, partition: number) => number): Offsets {
  return Object.fromEntries(
    Object.entries(offsets).map(([partition, offset]) => [partition, change(offset, Number(partition))]),
  );
}

/** Ends a run for good, and says for each shard how far it had served the topics that it wrote. */
async function retire(services: Services, run: AppRun): Promise<Mark[][]> {
  // A shard looks for this note after it takes its checkpoints, so it either sees the note or is fenced off below.
  await addPart(services.checkpoints, run, 'retired');
  const served: Mark[][] = [];
  for (let shard = 0; shard < run.shards; shard++) {
    const id = await addPart(services.checkpoints, run, `shard${shard}`);
    const checkpoints = await services.checkpoints.take(id);
    // Its datasets are about to be made again, or are gone already.
    const queues = new Queues(services, run.of, shard);
    await deliverOutbox(services, { run: run.id, id, checkpoints, queues }, (delivery) => !('dataset' in delivery));
    const { progress, marksPassed } = await readHead(checkpoints, run, shard);
    const marks: Mark[] = [
      { offsets: progress.offsets, time: progress.clock.time, topics: run.writes, isPast: true },
      ...run.marks[shard].slice(marksPassed),
    ];
    served.push(marks.filter(({ isPast }) => isPast));
  }
  return served;
}

/** For shards that are cut differently. If the old ones were not level, some events would be sent twice or not at all. */
function servedByAll(app: string, served: Mark[][]): Mark[] {
  const furthest = served.flatMap((marks) => marks.findLast(({ topics }) => topics.length > 0) ?? marks[0] ?? []);
  const offsets = Object.assign({}, ...furthest.map((mark) => mark.offsets)) as Offsets;
  const topics = [...new Set(served.flat().flatMap((mark) => mark.topics))];
  if (
    topics.length > 0 &&
    furthest.some((mark) =>
      Object.entries(mark.offsets).some(([partition, offset]) => offsets[Number(partition)] !== offset),
    )
  ) {
    throw new NeedsPerson(
      `The shards of app “${app}” had come to different places in its topic, so it cannot be spread differently and still send each record to its topics once. ` +
        'Undo the edit, pause its senders until its lag is 0, and make the edit again.',
    );
  }
  const times = furthest.flatMap(({ time }) => time ?? []);
  return [{ offsets, time: times.length > 0 ? Math.max(...times) : null, topics, isPast: true }];
}
