import type { ModelStatus } from '@/lib/calls/schedule';
import { may, type Caller } from '@/lib/control/access/rights';

/** An error names connections and quotes their replies, so a viewer hears only that there is one. */
export function statusFor(caller: Caller, status: ModelStatus): ModelStatus {
  if (may(caller, 'inspect')) return status;
  return { ...status, error: status.error && 'It has failed; an editor can see why.', unsent: undefined, outside: [] };
}
