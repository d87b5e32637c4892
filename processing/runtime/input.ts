import type { TopicReader } from '../topics/topic-log';
import { Inputs } from './inputs';
import { partitionsOf, type AppRun } from './runs';
import type { Services } from './services';
import { ShuffleInput } from './shuffle-input';

/** Where a shard's batches come from. Offsets are always those of the app's topic. */
export interface Input extends TopicReader {
  /** To be committed with what has been read. */
  readonly cursor?: number;
  /** Told once that is durable. */
  committed?(cursor: number): void;
}

export async function openInput(services: Services, run: AppRun, shard: number, cursor: number): Promise<Input> {
  const inputs = await Inputs.open(services, run);
  if (run.spread.by === 'partition') return inputs.reader(partitionsOf(run, shard));
  return new ShuffleInput(services.cluster!.shuffle(run.id, run.shards), shard, cursor, () => inputs.ends());
}
