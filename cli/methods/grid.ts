import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { Periods } from '@/lib/time/periods';
import { DAY, HOUR, MINUTE, SECOND, WEEK, parseSpan, SPAN_HELP } from '@/lib/time/units';
import type { Zone } from '@/lib/time/zone';

/** The commonest gap between times that are in order, as a step. */
export function stepBetween(times: number[], zone: Zone): string | undefined {
  const counts = new Map<string, number>();
  for (let index = 1; index < times.length; index++) {
    const step = stepOf(times[index] - times[index - 1], zone.wall(times[index]) - zone.wall(times[index - 1]));
    if (step) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function stepOf(elapsed: number, byClock: number): string | undefined {
  const months = Math.round(byClock / (30.44 * DAY));
  if (months > 0 && Math.abs(byClock - months * 30.44 * DAY) < 3 * DAY) return `${months}mo`;
  for (const [unit, ms] of Object.entries({ w: WEEK, d: DAY }))
    if (byClock >= ms && byClock % ms === 0) return `${byClock / ms}${unit}`;
  const rounded = Math.round(elapsed / SECOND) * SECOND;
  const [unit, ms] = Object.entries({ h: HOUR, m: MINUTE, s: SECOND }).find(([, ms]) => rounded % ms === 0)!;
  return rounded > 0 ? `${rounded / ms}${unit}` : undefined;
}

/** Numbers the periods from the one that holds `first`. */
export class Grid {
  private readonly periods: Periods;
  private readonly positions = new Map<number, number>();
  private lastKey: number;

  constructor(every: string, zone: Zone, first: number) {
    const size = parseSpan(every);
    if (!size?.ms) throw new Problem(400, `“${every}” is not a step. ${SPAN_HELP}`);
    this.periods = new Periods(size, zone);
    this.lastKey = this.periods.keyAt(first);
    this.positions.set(this.lastKey, 0);
  }

  positionOf(time: number): number {
    const key = this.periods.keyAt(time);
    while (this.lastKey < key) {
      if (this.positions.size > limits.forecastFilePeriodsMax)
        throw new Problem(
          400,
          `The rows span more than ${limits.forecastFilePeriodsMax} steps. Check ${new Date(time).toISOString()}, or give a longer --every.`,
        );
      this.positions.set((this.lastKey = this.periods.step(this.lastKey, 1)), this.positions.size);
    }
    return this.positions.get(key)!;
  }

  /** The moment in the period from `start` that is like `model` in its own: rows dated at 9:00 or at a month's end stay so. */
  like(model: number, start: number): number {
    const { periods } = this;
    const { zone } = periods;
    const [key, own] = [periods.keyAt(start), periods.keyAt(model)];
    if (periods.rule.type !== 'wall' && periods.rule.type !== 'months') return start + model - own;
    const left = periods.step(own, 1) - zone.wall(model);
    const fromEnd = periods.rule.type === 'months' && left <= 3 * DAY;
    return zone.instant(fromEnd ? periods.step(key, 1) - left : key + zone.wall(model) - own);
  }
}
