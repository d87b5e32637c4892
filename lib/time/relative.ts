import { parseTime, timeOfEpoch } from './parse';
import { Periods } from './periods';
import { parseSpan, span, type Unit } from './units';
import type { Zone } from './zone';

const RELATIVE = /^now((?:[+-]\d+(?:mo|[smhdw])|\/\d*(?:mo|[smhdw])){0,8})$/;

export function isRelative(moment: string | number | undefined): boolean {
  return typeof moment === 'string' && moment.startsWith('now');
}

/** Reads a time, an epoch, or `now` followed by steps (`-7d`) and roundings down (`/d`, `/15m`). */
export function resolveMoment(moment: string | number, now: number, zone: Zone): number | undefined {
  if (typeof moment === 'number' || /^\d+$/.test(moment)) return timeOfEpoch(Number(moment));
  const relative = RELATIVE.exec(moment);
  if (!relative) return parseTime(moment, zone);
  let time = now;
  for (const [, sign, count, unit] of relative[1].matchAll(/([+/-])(\d*)([a-z]+)/g)) {
    const length = parseSpan(`${count || 1}${unit}`);
    if (!length || (sign === '/' && length.count === 0)) return undefined;
    if (sign === '/') {
      const periods = new Periods(length, zone);
      time = periods.start(periods.keyAt(time));
    } else time = zone.add(time, span(sign === '-' ? -length.count : length.count, unit as Unit));
  }
  return time;
}
