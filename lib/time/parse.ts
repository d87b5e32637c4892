import { DateTime } from 'luxon';
import { HOUR, MINUTE, SECOND } from './units';
import type { Zone } from './zone';

/** The usual spellings of ISO 8601, read here because a date library costs twenty times as much per event. */
const COMMON =
  /^(\d{4})-(\d\d)-(\d\d)(?:[Tt ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([Zz]|UTC)|([+-])(\d\d):?(\d\d)?)?)?$/;
const RARE = /^\d{4}-?(\d\d-?\d\d|W\d\d-?\d|\d{3})T\d/;
const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;

const EARLIEST = Date.UTC(100, 0);
const LATEST = Date.UTC(10_000, 0) - 1;

/** Smaller epoch numbers are seconds: as milliseconds they would be before 1974, as seconds they reach 5138. */
export const EPOCH_SECONDS_BELOW = 1e11;

export function isOnCalendar(time: number): boolean {
  return time >= EARLIEST && time <= LATEST;
}

function daysIn(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

/** Reads ISO 8601, with a space or a `T`. Without an offset it is a time in `zone`. */
export function parseTime(text: string, zone: Zone): number | undefined {
  // Most text is ruled out by its first character.
  if (text.length < 10 || text.charCodeAt(0) > 57) return undefined;
  const match = COMMON.exec(text);
  if (!match) {
    const time = RARE.test(text) ? DateTime.fromISO(text, { zone: zone.name }).toMillis() : NaN;
    return isOnCalendar(time) ? time : undefined;
  }
  const year = +match[1];
  const month = +match[2];
  const day = +match[3];
  const hour = +(match[4] ?? 0);
  const minute = +(match[5] ?? 0);
  const second = +(match[6] ?? 0);
  const milli = match[7] === undefined ? 0 : +(match[7].length === 3 ? match[7] : match[7].padEnd(3, '0').slice(0, 3));
  if (year < 100 || month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return undefined;
  if (minute > 59 || second > 60 || hour > (minute + second + milli === 0 ? 24 : 23)) return undefined;

  const wall = Date.UTC(year, month - 1, day, hour, minute, second, milli);
  if (match[8]) return wall;
  if (!match[9]) return zone.instant(wall);
  const offset = +match[10] * HOUR + +(match[11] ?? 0) * MINUTE;
  return match[9] === '+' ? wall - offset : wall + offset;
}

/** Reads epoch seconds or milliseconds. 20240517 is refused: as seconds it would pass for a day in 1970. */
export function timeOfEpoch(epoch: number): number | undefined {
  if (epoch < 21_000_000 && COMPACT_DATE.test(String(epoch))) return undefined;
  const time = Math.round(Math.abs(epoch) < EPOCH_SECONDS_BELOW ? epoch * SECOND : epoch);
  return isOnCalendar(time) ? time : undefined;
}
