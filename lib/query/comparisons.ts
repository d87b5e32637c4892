import { toBoolean, toTime, type Present } from '@/lib/expressions/convert';
import { spelledNumber } from '@/lib/records/value';
import { parseTime } from '@/lib/time/parse';
import type { Zone } from '@/lib/time/zone';
import { NEVER, type Comparison, type Field, type Test } from './plan-types';
import { and, compare, has, holdsAs, isIn, isKnown, not, or } from './row-tests';
import { column, number, timeOf } from './rows';

const asBit = (value: Present): number | undefined => {
  const truth = toBoolean(value);
  return truth === undefined ? undefined : Number(truth);
};

const inAnyCase = (word: string): string[] =>
  [...word].reduce((starts, letter) => starts.flatMap((start) => [start + letter, start + letter.toUpperCase()]), ['']);

/** The texts that equal a constant, apart from those that spell it as a number or a time. */
function textsEqualTo(value: Present): string[] {
  if (typeof value === 'boolean') return [String(Number(value)), ...inAnyCase(String(value))];
  if (typeof value === 'number') return spelledNumber(String(value)) === undefined ? [String(value)] : [];
  return typeof value === 'string' ? [value.toWellFormed()] : [];
}

/** The number that equals a constant of another type. Past 2^53 a text spells none, but can still be a number's own. */
function numberEqualTo(value: Present): number | undefined {
  if (typeof value !== 'string') return typeof value === 'boolean' ? Number(value) : undefined;
  const written = Number(value);
  return spelledNumber(value) ?? (Number.isFinite(written) && String(written) === value ? written : undefined);
}

/** Follows `areEqual`, which apps use, for each type that the field holds. */
export function equalsAny(field: Field, values: Present[], zone: Zone): Test {
  const texts = values.flatMap(textsEqualTo);
  const numbers = values.filter((value) => typeof value === 'number');
  const times = values.filter((value) => value instanceof Date).map(Number);
  const timesSpelled = values.map((value) => (value instanceof Date ? undefined : toTime(value, zone)));
  const lists = field.types.includes('list') ? texts.filter((text) => text.startsWith('[')) : [];
  return or(
    texts.length > 0 && field.types.includes('text') ? { op: 'textIn', field, values: texts } : NEVER,
    isIn(column(field, 'number'), numbers),
    isIn(timeOf(field), times),
    isIn(column(field, 'boolean'), values.map(asBit)),
    // Two texts are equal only letter for letter.
    and(
      not(has(field, 'text')),
      or(isIn(column(field, 'number'), values.map(numberEqualTo)), isIn(column(field, 'time'), timesSpelled)),
    ),
    ...lists.map((value): Test => ({ op: 'textCompare', comparison: '=', field, value })),
  );
}

/** Follows `compare`: as numbers, times or booleans where both sides can be, and else, against text, as text. */
export function isOrdered(field: Field, comparison: Comparison, bound: Present, zone: Zone): Test {
  if (bound instanceof Date) return compare(timeOf(field), comparison, bound.getTime());
  if (typeof bound === 'boolean') {
    const wanted = (truth: boolean): Test => compare(number(Number(truth)), comparison, Number(bound));
    return or(...[false, true].map((truth) => and(wanted(truth), equalsAny(field, [truth], zone))));
  }
  const text = typeof bound === 'string' ? bound : undefined;
  const asNumber = text === undefined ? (bound as number) : spelledNumber(text);
  const asTime = text === undefined ? undefined : parseTime(text, zone);
  const typed = or(
    compare(column(field, 'number'), comparison, asNumber),
    compare(column(field, 'boolean'), comparison, asBit(bound)),
    asTime === undefined
      ? and(not(has(field, 'text')), compare(column(field, 'time'), comparison, toTime(bound, zone)))
      : compare(timeOf(field), comparison, asTime),
  );
  if (text === undefined) return typed;

  const isTyped = or(
    asNumber === undefined ? NEVER : has(field, 'number'),
    asBit(bound) === undefined ? NEVER : has(field, 'boolean'),
    asTime === undefined ? holdsAs(field, 'time') : isKnown(timeOf(field)),
  );
  const isAllTyped = field.types.every((type) => type === 'time' || (type === 'number' && asNumber !== undefined));
  return isAllTyped
    ? typed
    : or(typed, and(not(isTyped), { op: 'textCompare', comparison, field, value: text.toWellFormed() }));
}
