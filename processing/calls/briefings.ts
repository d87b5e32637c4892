import type { BriefingCalls } from '@/lib/calls/briefings';
import type { Worker } from '../service';

export function briefingCalls(_worker: Worker): BriefingCalls {
  return {};
}
