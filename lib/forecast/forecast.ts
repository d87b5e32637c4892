import { Periods } from '@/lib/time/periods';
import { DAY, WEEK, parseSpan } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import type { ForecastRequest, ForecastResult } from './types';

const HISTORY_MIN = 8;

/** How many past periods are worth giving to `forecast`. It ignores older ones. */
export function historyWanted(every: string): number {
  const { ms } = parseSpan(every)!;
  return ms < DAY ? Math.min(Math.ceil((12 * WEEK) / ms), 8064) : 1100;
}

/** Forecasts the periods after `values`, from nothing but the request. */
export function forecast(request: ForecastRequest): ForecastResult {
  const { values, horizon } = request;
  const have = values.filter((value) => value !== null).length;
  if (have < HISTORY_MIN) return { status: 'too-little-history', have, need: HISTORY_MIN };
  const periods = new Periods(parseSpan(request.every)!, Zone.named(request.timeZone));
  const season =
    [WEEK, DAY].map((ms) => ms / periods.size.ms).find((n) => Number.isInteger(n) && n <= values.length) ?? 1;
  let key = periods.keyAt(request.start);
  for (let index = 1; index < values.length; index++) key = periods.step(key, 1);
  const steps = Array.from({ length: horizon }, (_, lead) => {
    key = periods.step(key, 1);
    const alike = values.filter((value, index) => value !== null && (values.length + lead - index) % season === 0);
    const sorted = ((alike.length ? alike : values.filter((v) => v !== null)) as number[])
      .slice(-5)
      .sort((a, b) => a - b);
    return {
      time: periods.start(key),
      value: sorted[sorted.length >> 1],
      low: sorted[0],
      high: sorted.at(-1)!,
      drivers: [],
    };
  });
  return { status: 'ready', method: 'Seasonal median', steps };
}
