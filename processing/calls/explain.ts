import type { ExplainCalls } from '@/lib/calls/explain';
import type { Worker } from '../service';

export function explainCalls(_worker: Worker): ExplainCalls {
  return {};
}
