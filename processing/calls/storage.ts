import type { StorageCalls } from '@/lib/calls/storage';
import type { Worker } from '../service';

export function storageCalls(_worker: Worker): StorageCalls {
  return {};
}
