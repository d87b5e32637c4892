import { DAY, HOUR, floorTo, followsCalendar, span, type Span } from './units';
import { addToWall, type Zone } from './zone';

/**
 * How a time finds its period's key. Stores translate this; `Periods` works it out.
 * - `elapsed`: of fixed length, in step with the local hour. The key is the period's start.
 * - `epoch`: of a length that fits no clock (7m, 100m), counted from 1970 in UTC. The key is the start.
 * - `wall`: in step with the local clock, so shorter or longer when that changes. The key is the start as wall time.
 * - `months`: the same, by the calendar.
 */
export type PeriodRule =
  | { type: 'elapsed' | 'epoch'; ms: number }
  | { type: 'wall'; ms: number; origin: number }
  | { type: 'months'; count: number };

const FIRST_MONDAY = 4 * DAY;

function ruleFor({ count, unit, ms }: Span): PeriodRule {
  if (unit === 'mo') return { type: 'months', count };
  if (HOUR % ms === 0) return { type: 'elapsed', ms };
  if (ms % HOUR !== 0 && DAY % ms !== 0) return { type: 'epoch', ms };
  return { type: 'wall', ms, origin: ms % (7 * DAY) === 0 ? FIRST_MONDAY : 0 };
}

/** Time cut into half-open periods of one size. Windows and query buckets both use it, so they always agree. */
export class Periods {
  readonly rule: PeriodRule;
  private readonly keysAreWallTimes: boolean;

  constructor(
    readonly size: Span,
    readonly zone: Zone,
  ) {
    this.rule = ruleFor(size);
    this.keysAreWallTimes = this.rule.type === 'wall' || this.rule.type === 'months';
  }

  keyAt(time: number): number {
    const { rule, zone } = this;
    switch (rule.type) {
      case 'epoch':
        return floorTo(time, rule.ms);
      case 'elapsed':
        return floorTo(zone.wall(time), rule.ms) - zone.offsetAt(time);
      case 'wall':
        return floorTo(zone.wall(time) - rule.origin, rule.ms) + rule.origin;
      case 'months': {
        const date = new Date(zone.wall(time));
        return Date.UTC(1970, floorTo((date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth(), rule.count));
      }
    }
  }

  start(key: number): number {
    return this.keysAreWallTimes ? this.zone.instant(key) : key;
  }

  /** The moment `length` after the period's start. */
  end(key: number, length: Span = this.size): number {
    if (this.keysAreWallTimes) return this.zone.instant(addToWall(key, length));
    return followsCalendar(length) ? this.zone.add(key, length) : key + length.ms;
  }

  /** The key of the next period, or with -1 the one before. */
  step(key: number, direction: 1 | -1): number {
    if (this.keysAreWallTimes) return addToWall(key, span(direction * this.size.count, this.size.unit));
    return this.keyAt(key + direction * this.size.ms + (direction === 1 ? this.size.ms / 2 : 0));
  }
}
