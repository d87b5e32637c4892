import { mean, median } from '@/lib/forecast/statistics';
import { Periods } from '@/lib/time/periods';
import { parseSpan } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { Reader } from './reader';
import { shapeOf } from './shape';
import type { Ask, ExplainRequest, Explanation } from './types';

export interface CoursePoint {
  time: number;
  actual: number | null;
  expected: number | null;
}

/** Which periods an explanation took as usual. Without any, nothing is expected. */
export type Usual = Pick<Explanation, 'against' | 'periods'>;

/** A measure in the periods that start at `times`, beside what is usual for each, as it was found for `at`. */
export async function courseOf(
  request: ExplainRequest,
  usual: Usual,
  times: number[],
  ask: Ask,
): Promise<CoursePoint[]> {
  if (times.length === 0) return [];
  const { at, since = at } = request;
  const shape = shapeOf(request.measure);
  const zone = Zone.named(request.timeZone);
  const periods = new Periods(parseSpan(request.every)!, zone);
  const [bucket, trouble] = [periods.keyAt(at), periods.keyAt(Math.min(since, at))];
  const sinceBucket = (time: number): number => zone.wall(time) - zone.wall(periods.start(bucket));
  const usualFor = (time: number): number[] =>
    usual.periods
      .map((start) => (usual.against === 'recent' ? start : zone.instant(zone.wall(start) + sinceBucket(time))))
      .map((moment) => periods.keyAt(moment))
      .filter((key) => key < trouble);

  const keys = [...new Set(times.flatMap((time) => [periods.keyAt(time), ...usualFor(time)]))].sort((a, b) => a - b);
  const { top, bottom } = await new Reader(ask, request, shape, periods, keys).whole();
  const values = new Map(keys.map((key, index) => [key, top[index] / (shape.bottom ? bottom[index] : 1)]));
  // An empty period is a total of zero, unless it may be from before the data began.
  const begins = Math.min(
    keys[bottom.findIndex(Boolean)] ?? Infinity,
    ...usual.periods.map((start) => periods.keyAt(start)),
  );
  const known = (value: number): number | null => (Number.isFinite(value) ? value : null);
  return times.map((time) => {
    const earlier = usualFor(time).flatMap((key) => (key < begins ? [] : (known(values.get(key)!) ?? [])));
    return {
      time,
      actual: known(values.get(periods.keyAt(time))!),
      expected: earlier.length === 0 ? null : shape.bottom ? median(earlier) : mean(earlier),
    };
  });
}

/**
 * Expects of a segment of a total its share of what was forecast for the whole, as at `at` it has `part`.
 * Its own earlier periods would not know of the rain that the forecast knew of.
 */
export function inShareOf(
  course: CoursePoint[],
  whole: Omit<CoursePoint, 'actual'>[],
  at: number,
  part: number | null,
): CoursePoint[] {
  const forecasts = new Map(whole.map(({ time, expected }) => [time, expected]));
  const all = forecasts.get(at);
  if (part === null || !all) return course;
  return course.map((point) => {
    const expected = forecasts.get(point.time) ?? null;
    return { ...point, expected: expected && (expected * part) / all };
  });
}
