import { spelledNumber, textOf } from '@/lib/records/value';
import { parseTime } from '@/lib/time/parse';
import type { Zone } from '@/lib/time/zone';
import { toBoolean, toTime, type Present } from './convert';

/** The order of UTF-8, which both stores use. JavaScript's own puts emoji before U+E000 to U+FFFF. */
export function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export const asTimes = (left: Present, right: Present, zone: Zone): number =>
  (toTime(left, zone) ?? NaN) - (toTime(right, zone) ?? NaN);

function compareAsOneType(left: Present, right: Present, zone: Zone): number {
  if (left instanceof Date || right instanceof Date) return asTimes(left, right, zone);
  if (typeof left === 'boolean' || typeof right === 'boolean')
    return Number(toBoolean(left)) - Number(toBoolean(right));
  return numberIn(left) - numberIn(right);
}

function numberIn(value: Present): number {
  return typeof value === 'number' ? value : typeof value === 'string' ? (spelledNumber(value) ?? NaN) : NaN;
}

/** Values that cannot be made one type are simply unequal, so `code = 17` is safe on a column of mixed codes. */
export function areEqual(left: Present, right: Present, zone: Zone): boolean {
  if (typeof left === typeof right && typeof left !== 'object') return left === right;
  const order = compareAsOneType(left, right, zone);
  return Number.isNaN(order) ? textOf(left) === textOf(right) : order === 0;
}

/** Negative, zero or positive; NaN if the two have no order, as a number and a word have none. */
export function compare(left: Present, right: Present, zone: Zone): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  if (typeof left !== 'string' || typeof right !== 'string') return compareAsOneType(left, right, zone);
  const asNumbers = numberIn(left) - numberIn(right);
  if (!Number.isNaN(asNumbers)) return asNumbers;
  const apart = (parseTime(left, zone) ?? NaN) - (parseTime(right, zone) ?? NaN);
  return Number.isNaN(apart) ? compareText(left, right) : apart;
}
