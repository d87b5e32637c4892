import type { Offsets } from '../topics/topic-log';
import { readHeads } from './head';
import { Runs } from './runs';
import type { Services } from './services';

/** For each app, or shard of one, that reads the topic: where it reads next. Paused apps count too. */
export async function positionsIn({ checkpoints }: Services, address: string): Promise<Offsets[]> {
  const readers = (await Runs.list(checkpoints)).apps.filter(({ reads }) => reads === address);
  const heads = await Promise.all(readers.map((run) => readHeads(checkpoints, run)));
  return heads.flat().map(({ progress }) => progress.offsets);
}
