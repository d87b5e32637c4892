import type { AlertCalls } from '@/lib/calls/alerts';
import type { Worker } from '../service';

export function alertCalls(_worker: Worker): AlertCalls {
  return {};
}
