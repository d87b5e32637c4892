import { DateTime, IANAZone } from 'luxon';
import { DAY, MINUTE, WEEK, followsCalendar, type Span } from './units';

/** From this moment on, the clock is this many milliseconds ahead of UTC. */
export interface OffsetChange {
  from: number;
  offset: number;
}

/** Outside these years the offset is taken as constant, so that one wild date cannot make a search long. */
const FIRST_WEEK = Math.floor(Date.UTC(1900, 0) / WEEK);
const LAST_WEEK = Math.floor(Date.UTC(2100, 0) / WEEK);

const weekOf = (time: number): number => Math.min(Math.max(Math.floor(time / WEEK), FIRST_WEEK), LAST_WEEK);

interface ZoneWeek {
  before: number;
  change: OffsetChange;
}

/**
 * A time zone that is quick enough to ask for every event: `Intl` takes microseconds, so it is asked once a week.
 * A "wall" time is what the local clock shows, counted as if it were UTC.
 */
export class Zone {
  private static readonly known = new Map<string, Zone>();
  private readonly weeks = new Map<number, ZoneWeek>();

  private constructor(readonly name: string) {}

  static isValid(name: string): boolean {
    return Zone.known.has(name) || IANAZone.isValidZone(name);
  }

  static named(name: string): Zone {
    if (!Zone.known.has(name)) Zone.known.set(name, new Zone(name));
    return Zone.known.get(name)!;
  }

  offsetAt(time: number): number {
    const { before, change } = this.week(weekOf(time));
    return time < change.from ? before : change.offset;
  }

  wall(time: number): number {
    return time + this.offsetAt(time);
  }

  /** A wall time that comes twice is the first; one that is skipped moves forward with the clock. */
  instant(wall: number): number {
    const before = this.offsetAt(wall - DAY);
    if (this.offsetAt(wall - before) === before) return wall - before;
    const after = this.offsetAt(wall + DAY);
    return this.offsetAt(wall - after) === after ? wall - after : wall - before;
  }

  /** Days and longer keep the time of day across a clock change. */
  add(time: number, length: Span): number {
    return followsCalendar(length) ? this.instant(addToWall(this.wall(time), length)) : time + length.ms;
  }

  /** The offset at `from`, then each change up to `to`. */
  offsets(from: number, to: number): OffsetChange[] {
    const changes = [{ from, offset: this.offsetAt(from) }];
    for (let index = weekOf(from); index <= weekOf(to); index++) {
      const { before, change } = this.week(index);
      if (change.offset !== before && change.from > from && change.from <= to) changes.push(change);
    }
    return changes;
  }

  private week(index: number): ZoneWeek {
    let week = this.weeks.get(index);
    if (!week) this.weeks.set(index, (week = this.findChange(index * WEEK, (index + 1) * WEEK)));
    return week;
  }

  private findChange(early: number, late: number): ZoneWeek {
    const zone = IANAZone.create(this.name);
    const ask = (time: number): number => (this.name === 'UTC' ? 0 : Math.round(zone.offset(time) * MINUTE));
    const [before, offset] = [ask(early), ask(late)];
    while (before !== offset && late - early > 1) {
      const middle = Math.floor((early + late) / 2);
      if (ask(middle) === before) early = middle;
      else late = middle;
    }
    return { before, change: { from: late, offset } };
  }
}

export function addToWall(wall: number, { count, unit, ms }: Span): number {
  return unit === 'mo' ? DateTime.fromMillis(wall, { zone: 'utc' }).plus({ months: count }).toMillis() : wall + ms;
}
