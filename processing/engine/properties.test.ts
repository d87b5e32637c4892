import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORDER_FREE_APP, WHOLE_APP, anyEvents, anyLengths, cut, datasetsOf, topicsOf } from './testing/any-events';
import { drive } from './testing/drive';

const SETTINGS = { seed: 20270102, numRuns: 80 };

/** `_version` counts arrivals, and a sum's last digits depend on the order of adding. */
const finalRows = (app, yaml) =>
  JSON.stringify(
    datasetsOf(yaml).map((name) => app.rows(name)),
    (key, value) => (key === '_version' ? undefined : typeof value === 'number' ? Number(value.toFixed(7)) + 0 : value),
    1,
  );

test('shuffling events, cutting batches anywhere and restoring between them leave the final rows unchanged', () => {
  const shuffled = anyEvents.chain((events) =>
    fc.tuple(fc.constant(events), fc.shuffledSubarray(events, { minLength: events.length })),
  );
  fc.assert(
    fc.property(shuffled, anyLengths, ([events, reordered], lengths) => {
      const plain = drive(ORDER_FREE_APP);
      plain.feed([events.toSorted((a, b) => a.at - b.at)]);
      plain.end();

      const disturbed = drive(ORDER_FREE_APP);
      for (const batch of cut(reordered, lengths)) {
        disturbed.feed([batch]);
        disturbed.restartFromCheckpoint();
      }
      disturbed.end();
      expect(finalRows(disturbed, ORDER_FREE_APP)).toBe(finalRows(plain, ORDER_FREE_APP));
      expect(disturbed.progress().counts).toEqual(plain.progress().counts);
    }),
    SETTINGS,
  );
});

test('for one order of arrival, where the steps fall changes nothing, not even what topics are sent', () => {
  fc.assert(
    fc.property(anyEvents, anyLengths, anyLengths, (events, batchLengths, stepLengths) => {
      const batches = cut(events, batchLengths);
      const [atOnce, inSteps] = [drive(WHOLE_APP), drive(WHOLE_APP)];
      atOnce.feed(batches);
      for (const step of cut(
        batches,
        stepLengths.map((length) => 1 + (length % 3)),
      )) {
        inSteps.feed(step);
        inSteps.restartFromCheckpoint();
      }
      expect(finalRows(inSteps, WHOLE_APP)).toBe(finalRows(atOnce, WHOLE_APP));
      for (const topic of topicsOf(WHOLE_APP)) expect(inSteps.takeOutput(topic)).toEqual(atOnce.takeOutput(topic));
    }),
    SETTINGS,
  );
});

test('sessions are the runs of a key’s events that are less than a gap apart', () => {
  fc.assert(
    fc.property(anyEvents, (events) => {
      const app = drive(ORDER_FREE_APP);
      app.feed(events.map((event) => [event]));
      const times = [...new Set(events.filter(({ k, v }) => k === 'b' && v !== 'ask').map(({ at }) => at))].sort();
      const starts = times.filter((time, index) => index === 0 || time - times[index - 1] >= 40 * 60_000);
      const sessions = app.rows('sessions').filter(({ k }) => k === 'b');
      expect(sessions.map(({ _time }) => +_time)).toEqual(starts);
      expect(sessions.reduce((sum, { n }) => sum + n, 0)).toBe(times.length);
    }),
    SETTINGS,
  );
});
