import { inputOf, targetsOf } from '@/lib/definitions/app';
import { resolveMoment } from '@/lib/time/relative';
import { Zone } from '@/lib/time/zone';
import { distance, type Offsets } from '../topics/topic-log';
import { deliverOutbox } from './delivery';
import type { Deployed } from './deployed';
import { readHead } from './head';
import { Runs, addPart, shortHash, type AppRun, type Mark } from './runs';
import type { Services } from './services';
import { NeedsPerson } from './supervised';

const fromOf = ({ app }: Deployed): string => app.ingress.from ?? 'start';

/** Says why making the app's figures again would lose some, if it would. */
export async function historyAtRisk(
  services: Services,
  deployed: Deployed,
  earlier: AppRun | undefined,
): Promise<string | undefined> {
  // Whoever points an app at another topic or time means to have other figures.
  if (earlier?.reads !== inputOf(deployed.app) || earlier.from !== fromOf(deployed)) return undefined;
  const { log, topic } = await services.topics.at(earlier.reads);
  const gone =
    earlier.identities.topics === (await log.identity()) ? distance(earlier.starts, await log.starts(topic)) : 'any';
  if (gone === 0) return undefined;
  return `Topic “${topic}” no longer holds ${gone} of the records that the app’s figures came from, so a rebuild would lose that history. To go ahead, run: streamgauge rebuild ${deployed.app.name} --discard-history`;
}

/** Starts a new run in place of `earlier`. Only the owner of the app's first shard does this. */
export async function beginRun(services: Services, deployed: Deployed, earlier: AppRun | undefined): Promise<AppRun> {
  const { app, shards, spread, fingerprint } = deployed;
  const risk = deployed.mayDiscardHistory ? undefined : await historyAtRisk(services, deployed, earlier);
  if (risk) throw new NeedsPerson(risk);

  const [reads, from] = [inputOf(app), fromOf(deployed)];
  const { log, topic } = await services.topics.at(reads);
  const identities = { topics: await log.identity(), datasets: services.datasets.identity };
  const readsOn = earlier?.reads === reads && earlier.identities.topics === identities.topics;
  const zone = Zone.named(app.timeZone ?? services.installation.timeZone);
  // `now` means when the app was first made, and not each time that it is rebuilt.
  const wanted =
    readsOn && earlier.from === from ? earlier.starts : await log.starts(topic, resolveMoment(from, Date.now(), zone));
  const held = await log.starts(topic);

  const served = earlier ? await retire(services, earlier) : [];
  const caughtUp: Mark = { offsets: await log.ends(topic), time: null, topics: [] };
  const isSameLayout = earlier?.shards === shards && JSON.stringify(earlier.spread) === JSON.stringify(spread);
  const inherited = (shard: number): Mark[] =>
    isSameLayout ? served[shard] : served.length === 1 ? served[0] : servedByAll(app.name, served);
  // A topic that was made anew under its old name ends before places that had been read.
  const reachable = (mark: Mark): boolean => readsOn && distance(caughtUp.offsets, mark.offsets) === 0;
  const dating = shortHash([app.ingress.time, zone.name]);
  const comparable = (mark: Mark): Mark => (earlier?.dating === dating ? mark : { ...mark, time: null });
  const run: AppRun = {
    id: shortHash([deployed.id, earlier?.id, fingerprint]),
    of: deployed.id,
    number: deployed.number,
    fingerprint,
    reads,
    from,
    dating,
    starts: mapOffsets(held, (first, partition) =>
      Math.min(Math.max(first, wanted[partition] ?? 0), caughtUp.offsets[partition] ?? first),
    ),
    writes: targetsOf(app, 'topic'),
    shards,
    spread,
    marks: Array.from({ length: shards }, (_, shard) =>
      earlier ? [...inherited(shard).filter(reachable).map(comparable), caughtUp] : [],
    ),
    identities,
    replaces: earlier ? [...earlier.replaces, earlier.id] : [],
  };
  await services.checkpoints.create(run.id, JSON.stringify(run));
  return (await Runs.list(services.checkpoints)).latestOf(deployed.id)!;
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
    await deliverOutbox(services, { run: run.id, id, checkpoints }, (delivery) => 'topic' in delivery);
    const { progress, marksPassed } = await readHead(checkpoints, run, shard);
    const marks = [
      { offsets: progress.offsets, time: progress.clock.time, topics: run.writes },
      ...run.marks[shard].slice(marksPassed),
    ];
    served.push(marks.filter(({ topics }) => topics.length > 0));
  }
  return served;
}

/** For shards that are cut differently. If the old ones were not level, some events would be sent twice or not at all. */
function servedByAll(app: string, served: Mark[][]): Mark[] {
  const furthest = served.flatMap((marks) => marks.at(-1) ?? []);
  const offsets = Object.assign({}, ...furthest.map((mark) => mark.offsets)) as Offsets;
  if (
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
  const topics = [...new Set(served.flat().flatMap((mark) => mark.topics))];
  return topics.length > 0 ? [{ offsets, time: times.length > 0 ? Math.max(...times) : null, topics }] : [];
}
