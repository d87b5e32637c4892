import type { AppCalls } from '@/lib/calls/apps';
import type { Worker } from '../service';

export function appCalls(_worker: Worker): AppCalls {
  return {} as AppCalls;
}
