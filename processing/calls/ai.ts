import type { AiCalls } from '@/lib/calls/ai';
import type { Worker } from '../service';

export function aiCalls(_worker: Worker): AiCalls {
  return {};
}
