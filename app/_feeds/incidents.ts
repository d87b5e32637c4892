import { setTimeout as sleep } from 'node:timers/promises';
import { report } from '@/app/_api/errors';
import type { Scope } from '@/lib/control/access/rights';
import { countIncidents, incidentsMark } from '@/lib/control/incidents';
import type { StreamMessage } from '@/lib/dashboards/messages';
import { limits } from '@/lib/limits';

/**
 * How many incidents need attention, at each pulse, which also shows that the stream is alive.
 * They are counted only when one has changed. A snooze that ends by the clock shows when the stream next begins.
 */
export async function* followIncidents(scope: Scope, signal: AbortSignal): AsyncGenerator<StreamMessage[]> {
  try {
    let last: { mark: string; count: number } | undefined;
    while (!signal.aborted) {
      const mark = await incidentsMark();
      if (mark !== last?.mark) last = { mark, count: await countIncidents(scope) };
      yield [{ type: 'incidents', ...last }];
      await sleep(limits.streamPulseMs, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) yield [{ type: 'refused', problem: report(error) }];
  }
}
