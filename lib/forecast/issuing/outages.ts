import type { Forecast } from '@/lib/definitions/forecast';
import { parseTime } from '@/lib/time/parse';
import { span } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';

/** Each end is NaN if it is no time. People who write the 1st to the 7th mean the 7th too. */
export function outageOf({ from, to }: Forecast['outages'][number], timeZone: string): { from: number; to: number } {
  const zone = Zone.named(timeZone);
  const end = parseTime(to, zone);
  return {
    from: parseTime(from, zone) ?? NaN,
    to: end === undefined ? NaN : to.includes(':') ? end : zone.add(end, span(1, 'd')),
  };
}
