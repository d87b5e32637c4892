import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '@/lib/time/units';
import { swim } from '@/processing/connectors/simulator/swim';

const [from, to] = [0, 2 * HOUR].map((offset) => Date.parse('2026-03-11T03:00:00Z') + offset);
const taps = swim.eventsBetween(from, to, from);

test('cutting a period anywhere gives the same taps', () => {
  fc.assert(
    fc.property(fc.integer({ min: from, max: to }), (cut) => {
      expect([...swim.eventsBetween(from, cut, from), ...swim.eventsBetween(cut, to, cut)]).toEqual(taps);
    }),
    { numRuns: 8 },
  );
});

test('some taps arrive twice, and some are impossible', () => {
  const distinct = [...new Map(taps.map((tap) => [tap.id, tap])).values()];
  expect(distinct.length).toBeLessThan(taps.length);
  const isTooSoon = (tap, index) => {
    const last = distinct.slice(0, index).findLast(({ swimmer }) => swimmer === tap.swimmer);
    return last && Date.parse(tap.at) - Date.parse(last.at) < 21_000;
  };
  expect(distinct.some(isTooSoon)).toBe(true);
});
