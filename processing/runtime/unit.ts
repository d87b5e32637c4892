import { crc32 } from 'node:zlib';
import { limits } from '@/lib/limits';
import type { Turn } from './supervised';

/** A piece of work that one worker does. */
export interface Unit {
  /** Changes with anything that calls for a restart. */
  key: string;
  name: string;
  /** The id of its definition. While that is paused, the work is not done. */
  of: string;
  slot: number;
  work(turn: Turn): Promise<void>;
}

/** An app's shards take slots that follow each other, which the group deals to different workers. */
export const slotOf = (name: string, shard = 0): number => (crc32(name) + shard) % limits.parallelismMax;
