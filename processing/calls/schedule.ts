import type { ScheduleCalls } from '@/lib/calls/schedule';
import type { Worker } from '../service';

export function scheduleCalls(_worker: Worker): ScheduleCalls {
  return {};
}
