import type { Bucket as TimeBucket, Field, Subject } from '@/lib/query/plan-types';
import { holdsAs } from '@/lib/query/row-tests';
import type { Value } from '@/lib/records/value';
import { DAY, WEEK } from '@/lib/time/units';
import { valueOf } from '../../row-block';
import { fromTextForm } from '../../text-form';
import type { Layout } from '../layout';
import { metricOf, type Bucket } from './metrics';
import { soleColumn, sourceOf } from './scripts';

export type RawKey = string | number | boolean | null;

/** One of a plan's groups, as a source of a composite aggregation. */
export interface Key {
  source: object;
  /** For time buckets that OpenSearch can find itself: the settings of a date histogram. */
  histogram?: object;
  aggs?: Record<string, object>;
  read(key: NonNullable<RawKey>, bucket: Bucket): Value;
}

/** OpenSearch's rules for a time zone are not ours, perhaps because one side's are older. */
export class ZoneMismatch extends Error {}

export const termsSource = (layout: Layout, subject: Subject, missing = true): object => ({
  terms: { ...sourceOf(layout, subject), missing_bucket: missing },
});

/** `trustsZones` lets OpenSearch find local days itself. Reading a key then may throw `ZoneMismatch`. */
export function keyOf(layout: Layout, subject: Subject, name: string, trustsZones: boolean): Key {
  const source = termsSource(layout, subject);
  if ('numeric' in subject) {
    return (subject.bucket && histogram(layout, subject.bucket, trustsZones)) ?? { source, read: Number };
  }
  const { field } = subject;
  if (!soleColumn(layout, field)) return { source, ...byText(layout, field, name) };
  const [type] = field.types;
  return { source, read: (key) => valueOf(type, typeof key === 'boolean' ? Number(key) : key) };
}

/** A group of values with the same text shows as a type other than text, if any of them has one. */
function byText(layout: Layout, field: Field, name: string): Omit<Key, 'source'> {
  const [first, ...others] = field.types;
  const counts = others.map((type) => metricOf(layout, { op: 'count', filter: holdsAs(field, type) }, name + type));
  return {
    aggs: Object.assign({}, ...counts.map(({ aggs }) => aggs)) as Record<string, object>,
    read: (key, bucket) =>
      fromTextForm(others.findLast((_, index) => counts[index].read(bucket) !== 0) ?? first, key as string),
  };
}

const CALENDAR_UNITS = new Map([
  [`wall ${DAY}`, 'day'],
  [`wall ${WEEK}`, 'week'],
  ['months 1', 'month'],
  ['months 3', 'quarter'],
  ['months 12', 'year'],
]);

const byHistogram = (settings: object): Omit<Key, 'read'> => ({
  source: { date_histogram: settings },
  histogram: settings,
});

function histogram(layout: Layout, bucket: TimeBucket, trustsZones: boolean): Key | undefined {
  const { time, periods } = bucket;
  if (time.op !== 'column') return undefined;
  const field = layout.column(time.field.name, time.type);
  const { rule, zone } = periods;
  const offsets = bucket.offset.op === 'offset' ? bucket.offset.changes.map(({ offset }) => offset) : [0];

  // Periods are all of one length while the clock stays as it is, or moves by whole periods of elapsed time.
  const isEven = (ms: number): boolean =>
    offsets.length === 1 || (rule.type === 'elapsed' && offsets.every((offset) => (offset - offsets[0]) % ms === 0));
  if (rule.type !== 'months' && isEven(rule.ms)) {
    const isWall = rule.type === 'wall';
    const shift = (isWall ? rule.origin : 0) - offsets[0];
    const offset = ((shift % rule.ms) + rule.ms) % rule.ms;
    return {
      ...byHistogram({ field, fixed_interval: `${rule.ms}ms`, offset }),
      read: (start) => Number(start) + (isWall ? offsets[0] : 0),
    };
  }

  const unit = CALENDAR_UNITS.get(`${rule.type} ${rule.type === 'months' ? rule.count : rule.ms}`);
  if (!unit || !trustsZones) return undefined;
  return {
    ...byHistogram({ field, calendar_interval: unit, time_zone: zone.name }),
    read(start) {
      const key = periods.keyAt(Number(start));
      if (periods.start(key) !== start) throw new ZoneMismatch();
      return bucket.numberOf(key);
    },
  };
}
