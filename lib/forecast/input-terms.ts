import { HOUR } from '@/lib/time/units';
import type { Calendar } from './calendar-terms';
import { putBetween, type Term } from './design';
import type { Frame } from './frame';
import { mean, quantile, sortKnown } from './statistics';
import type { InputValue } from './types';

const CATEGORIES_MAX = 12;
const KNOTS = 7;

export function inputTerms(frame: Frame, calendar: Calendar): Term[] {
  return frame.inputs.flatMap(([input, values]) => {
    const isNumeric = values.every((value) => value === null || typeof value === 'number');
    const terms = isNumeric
      ? numberTerms(
          Float64Array.from(values, (value) => value ?? NaN),
          frame,
          calendar,
        )
      : categoryTerms(values, frame);
    return terms.map((term) => ({ ...term, input }));
  });
}

function numberTerms(values: Float64Array, frame: Frame, { rest, part, parts }: Calendar): Term[] {
  const knots = knotsOf(values.subarray(0, frame.past));
  if (knots.length < 2) return [];
  // Positions among the knots rather than values, so that neither skew nor a wild reading matters.
  const raw = values.map((value) => positionAmong(knots, value));
  const usual = mean(raw.subarray(0, frame.past).filter(Number.isFinite));
  const positions = bridged(raw, usual, frame.stepMs);
  const centred = positions.map((position) => (position - usual) / (knots.length - 1));
  const terms: Term[] = [
    {
      size: knots.length,
      ridge: 0.01,
      smooth: 3 * Math.min(1, frame.past / 2000),
      fill: (period, put) => putBetween(positions[period], put),
    },
  ];
  if (parts === 1) return terms;
  const lately = fading(centred, HOUR / frame.stepMs);
  const today = fading(centred, (24 * HOUR) / frame.stepMs);
  const next = (period: number): number =>
    centred[Math.min(period + Math.ceil(HOUR / frame.stepMs), centred.length - 1)];
  const [sin, cos] = [Math.sin, Math.cos].map((wave) =>
    Array.from({ length: parts }, (_, at) => wave((2 * Math.PI * at) / parts)),
  );
  // Its effect can linger or come early, and differ by kind and time of day.
  terms.push({
    size: 6,
    ridge: 10,
    fill(period, put) {
      put(0, lately[period]);
      put(1, today[period]);
      put(2, next(period));
      put(3, centred[period] * (rest[period] - 0.3));
      put(4, centred[period] * sin[part[period]]);
      put(5, centred[period] * cos[part[period]]);
    },
  });
  return terms;
}

function categoryTerms(values: InputValue[], { past, stepMs }: Frame): Term[] {
  const counts = new Map<InputValue, number>();
  for (const value of values.slice(0, past)) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  // The commonest is what the others are measured from, and what a missing or new one is taken for.
  const others = [...counts].sort((a, b) => b[1] - a[1]).slice(1, CATEGORIES_MAX);
  return others.map(([category]) => {
    const now = Float64Array.from(values, (value) => Number(value === category));
    const lately = fading(now, HOUR / stepMs);
    return {
      size: 2,
      ridge: 0.5,
      fill(period, put) {
        put(0, now[period]);
        if (stepMs <= HOUR && lately[period] > 0.02) put(1, lately[period]);
      },
    };
  });
}

/** Spread over the values seen. One that is very common, such as no rain, is a knot and leaves the others to the rest. */
function knotsOf(values: Float64Array): number[] {
  const sorted = sortKnown(values);
  const distinct = [...new Set(sorted)];
  if (distinct.length <= KNOTS) return distinct;
  const middle = quantile(sorted, 0.5);
  const others = sorted.filter((value) => value !== middle);
  const spread = others.length < sorted.length / 2 ? others : sorted;
  const knots = Array.from({ length: KNOTS }, (_, knot) => quantile(spread, 0.003 + (0.994 * knot) / (KNOTS - 1)));
  return [...new Set(spread === others ? [middle, ...knots] : knots)].sort((a, b) => a - b);
}

function positionAmong(knots: number[], value: number): number {
  if (!Number.isFinite(value)) return NaN;
  const above = knots.findIndex((knot) => knot > value);
  if (above <= 0) return above === 0 ? 0 : knots.length - 1;
  return above - (knots[above] - value) / (knots[above] - knots[above - 1]);
}

/** A missing value starts from the last one known and returns to the usual over some hours. */
function bridged(values: Float64Array, usual: number, stepMs: number): Float64Array {
  const kept = 0.5 ** (stepMs / (6 * HOUR));
  let last = usual;
  return values.map((value) => (last = Number.isNaN(value) ? usual + kept * (last - usual) : value));
}

/** The average of the periods before, in which older ones fade: streets stay wet after rain. */
function fading(values: Float64Array, halfLife: number): Float64Array {
  const kept = 0.5 ** (1 / halfLife);
  let average = 0;
  return values.map((_, period) => (average = kept * average + (1 - kept) * (values[period - 1] ?? 0)));
}
