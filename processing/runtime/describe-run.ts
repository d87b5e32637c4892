import { resolveMoment } from '@/lib/time/relative';
import { distance, onlyPartitions, type Offsets } from '../topics/topic-log';
import { programOf, type Deployed } from './deployed';
import { Inputs, PARTITIONS_PER_TOPIC, carryOffsets } from './inputs';
import { replayName } from './replays';
import { renameTargets, retire, servedByAll } from './retire';
import { fromOf, isSameLayout, versionOf } from './run-version';
import { shortHash, type AppRun, type Mark } from './runs';
import type { Services } from './services';

/** Retires the earlier run, and works out where the next starts and what it is not to send again. */
export async function describeRun(
  services: Services,
  deployed: Deployed,
  earlier: AppRun | undefined,
): Promise<AppRun> {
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
    const time = tellsOthers && earlier!.dating === version.dating ? mark.time : null;
    const topics = renameTargets(mark.topics, earlier!, version);
    return [{ ...mark, offsets: { ...offsets, ...ofReplays }, time, topics }];
  };
  // An app that sends nothing has these marks too, since an edit may make it send before it has passed them.
  const marksOf = (shard: number): Mark[] => {
    const own =
      earlier && isSameLayout(earlier, deployed) ? served[shard] : served.length === 1 ? served[0] : undefined;
    const inherited = (own ?? servedByAll(app.name, served, tellsOthers)).flatMap(inherit);
    const past: Mark[] =
      distance(starts, ofNewTopics) > 0 ? [{ offsets: ofNewTopics, time: null, topics: [], isPast: true }] : [];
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
