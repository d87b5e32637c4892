import { distance, onlyPartitions, type Offsets } from '../topics/topic-log';
import { readHeads, type Head } from './head';
import { addressesOf, offsetsOfTopic } from './inputs';
import { Runs, partitionsOf, type AppRun } from './runs';
import type { Services } from './services';

/** A run is as far as its slowest shard. */
export function leastOf(heads: Head[]): Offsets {
  const least: Offsets = {};
  for (const [partition, offset] of heads.flatMap(({ progress }) => Object.entries(progress.offsets)))
    least[Number(partition)] = Math.min(offset, least[Number(partition)] ?? offset);
  return least;
}

export function unreadBy(run: AppRun, heads: Head[], ends: Offsets): number {
  const each = heads.map(({ progress }, shard) =>
    distance(progress.offsets, onlyPartitions(ends, partitionsOf(run, shard))),
  );
  return run.spread.by === 'partition' ? each.reduce((sum, unread) => sum + unread, 0) : Math.max(...each);
}

export async function positionOf({ checkpoints }: Services, run: AppRun, address: string): Promise<Offsets> {
  return offsetsOfTopic(leastOf(await readHeads(checkpoints, run)), addressesOf(run).indexOf(address));
}

/** For each app that reads the topic: where it reads next. Paused apps count too. */
export async function positionsIn(services: Services, address: string): Promise<Offsets[]> {
  const readers = (await Runs.list(services.checkpoints)).apps.filter((run) => addressesOf(run).includes(address));
  return Promise.all(readers.map((run) => positionOf(services, run, address)));
}
