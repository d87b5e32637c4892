import type { ImportCalls } from '@/lib/calls/imports';
import type { Worker } from '../service';

export function importCalls(_worker: Worker): ImportCalls {
  return {};
}
