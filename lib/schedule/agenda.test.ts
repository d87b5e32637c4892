import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/time/units';
import { afterTick, nextTick } from './agenda';
import { momentsAfter, periodEnds } from './cadence';
import { rehearse } from './job';

const job = { cadence: periodEnds('1h', 'UTC'), past: { as: 'replay', moments: 5, perStep: 3 } };

/** Each step's mode and hours, until nothing is due. */
function catchUp(agenda, closedHour, now) {
  const steps = [];
  for (let tick; (tick = nextTick(job, agenda, { upTo: closedHour * HOUR, begins: 0 }, now));) {
    steps.push(`${tick.mode} ${tick.moments.map((moment) => moment / HOUR)}`);
    Object.assign(agenda, afterTick(job, agenda, tick, tick.moments));
  }
  return steps;
}

test('a replay goes through the past in order, and only what is recent and new is news', () => {
  const agenda = { began: 100.5 * HOUR, issued: [], backtested: [] };
  expect(catchUp(agenda, 100.5, 100.5 * HOUR)).toEqual(['history 96,97,98', 'history 99', 'live 100']);
  expect(catchUp(agenda, 100.9, 101 * HOUR)).toEqual([]);
  expect(catchUp(agenda, 104, 104 * HOUR)).toEqual(['live 101,102,103', 'live 104']);
  expect(catchUp(agenda, 106, 30 * DAY)).toEqual(['history 105,106']);
});

test('periods end by the local clock, through a change of it', () => {
  const ends = (every, count) =>
    momentsAfter(periodEnds(every, 'Europe/London'), Date.parse('2026-03-28T22:30Z'), count).map((time) =>
      new Date(time).toISOString().slice(8, 13),
    );
  expect(ends('1d', 2)).toEqual(['29T00', '29T23']);
  expect(ends('2h', 3)).toEqual(['29T00', '29T01', '29T03']);
});

test('a rehearsal carries the state from step to step', async () => {
  const counting = {
    ...job,
    start: 0,
    read: async ({ moments }) => moments.length,
    step: (_, state, count) => ({ state: state + count, records: [] }),
  };
  const states = [];
  for await (const { state } of rehearse(
    counting,
    { moments: [1, 2, 3, 4], begins: 0 },
    undefined,
    new AbortController().signal,
  ))
    states.push(state);
  expect(states).toEqual([3, 4]);
});
