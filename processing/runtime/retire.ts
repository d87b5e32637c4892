import { Queues } from '../destinations/queues';
import type { Offsets } from '../topics/topic-log';
import { deliverOutbox } from './delivery';
import { readHead } from './head';
import { addPart, type AppRun, type Mark, type RunVersion } from './runs';
import type { Services } from './services';
import { NeedsPerson } from './supervised';

/** Ends a run for good, and says for each shard how far it had served the topics that it wrote. */
export async function retire(services: Services, run: AppRun): Promise<Mark[][]> {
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
    // An egress that was taken out may be put back.
    const dropped = run.marks[shard]
      .slice(0, marksPassed)
      .map((mark) => ({ ...mark, topics: mark.topics.filter((topic) => !run.writes.includes(topic)) }));
    const marks: Mark[] = [
      ...dropped.filter(({ topics }) => topics.length > 0),
      { offsets: progress.offsets, time: progress.clock.time, topics: run.writes, isPast: true },
      ...run.marks[shard].slice(marksPassed),
    ];
    served.push(marks.filter(({ isPast }) => isPast));
  }
  return served;
}

/** For shards that are cut differently. If the old ones were not level, some events would be sent twice or not at all. */
export function servedByAll(app: string, served: Mark[][], tellsOthers: boolean): Mark[] {
  const past = served.flat().map((mark): Mark => ({ ...mark, time: null, topics: [] }));
  if (!tellsOthers) return past;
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
  return [{ offsets, time: times.length > 0 ? Math.max(...times) : null, topics, isPast: true }, ...past];
}

/** Egresses to one connection are numbered in order, so adding or removing one gives the others new names. */
export function renameTargets(targets: string[], { outside: was }: RunVersion, { outside: now }: RunVersion): string[] {
  const moves = new Map(
    Object.keys(was).flatMap((old) => {
      const to = Object.keys(now).find((name) => now[name] === was[old] && now[name] !== was[name]);
      return to === undefined || now[old] === was[old] ? [] : [[old, to] as const];
    }),
  );
  return targets.flatMap((target) => moves.get(target) ?? ([...moves.values()].includes(target) ? [] : target));
}
