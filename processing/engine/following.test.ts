import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/time/units';
import { at, drive, operation } from './testing/drive';

const stays = (options, more = '') =>
  operation(`window: { stage: s }\nfields: { total: SUM(n), who: COUNT(DISTINCT who) }\n${more}`, options);
const clock = (time) => time?.toISOString().slice(11, 16) ?? '';
const lines = (rows) =>
  rows.map(({ _stage, _next, _time, _end, total }) => `${clock(_time)}-${clock(_end)} ${_stage}>${_next} ${total}`);

test('a stay ends where the next begins, and is sent then', () => {
  const app = stays();
  app.send('08:00:00', { n: 100 });
  app.send('09:00:00', { s: 'new', n: 1 });
  app.send('09:30:00', { n: 2 });
  expect(app.takeOutput()).toEqual([]);
  app.send('10:00:00', { s: 'paid', n: 4 });
  expect(lines(app.takeOutput())).toEqual(['09:00-10:00 new>paid 3']);
  expect(app.rows()).toMatchObject([
    { _status: 'completed' },
    { _status: 'open', _stage: 'paid', _next: null, _end: null },
  ]);
  expect(app.progress().drops).toEqual({ 'c/o: before any stage': 1 });
});

test('a late event cuts a stay in three, or joins the next, and takes the stageless events after it', () => {
  const app = stays();
  for (const [time, s, n, who] of [
    ['09:00', 'a', 1, 'ann'],
    ['09:20', null, 2, 'bob'],
    ['09:40', 'a', 4, 'bob'],
    ['09:55', null, 8],
    ['10:00', 'c', 16],
  ]) {
    app.send(`${time}:00`, { s, n, who });
  }
  app.restartFromCheckpoint();
  app.send('09:10:00', { s: 'b', n: 32 });
  app.send('09:50:00', { s: 'c', n: 64 });
  expect(lines(app.rows())).toEqual([
    '09:00-09:10 a>b 1',
    '09:10-09:40 b>a 34',
    '09:40-09:50 a>c 4',
    '09:50- c>null 88',
  ]);
  expect(app.rows().map(({ who }) => who)).toEqual([1, 1, 1, 0]);
});

test('a stay can have a deadline of its own', () => {
  const app = stays({}, "due: _time + IF(_stage = 'new', INTERVAL '1' HOUR, NULL)");
  app.send('09:00:00', { s: 'new' });
  app.wait(2 * HOUR);
  expect(app.takeOutput()).toMatchObject([{ _status: 'timedOut', _overdue: true, _due: at('10:00:00') }]);
  app.send('11:30:00', { s: 'paid' });
  expect(app.rows()).toMatchObject([
    { _status: 'completed', _overdue: true },
    { _status: 'open', _overdue: false, _due: null },
  ]);
});

test('finished stays are forgotten, and an event for one is listed as late', () => {
  const app = stays({ top: 'remember: 1d' });
  for (let minute = 0; minute < 200; minute++)
    app.feed([[{ at: +at('09:00:00') + minute * 60_000, s: minute % 2, n: 1, who: 'ann' }]]);
  app.wait(2 * DAY);
  expect(app.stateKeys().length).toBeLessThan(10);
  app.send('09:30:30', { s: 'late' });
  app.send('15:00:00', { s: 'new' });
  expect(app.rejected).toMatchObject([{ kind: 'late' }]);
  expect(app.rows()).toHaveLength(201);
});

test('stays are the runs of a stage in event time, with ties in order of arrival, however events arrive', () => {
  const event = fc.record({ second: fc.nat(150), s: fc.constantFrom('a', 'b', 'c', null), who: fc.nat(3) });
  const property = fc.property(fc.array(event, { maxLength: 400, size: 'max' }), (given) => {
    const events = given.map(({ second, ...rest }, n) => ({ ...rest, n, at: +at('09:00:00') + second * 1000 }));
    const app = operation(
      'window: { stage: s }\nfields: { total: SUM(n), who: COUNT(DISTINCT who), first: FIRST(n), last: LAST(n) }',
    );
    for (let from = 0; from < events.length; from += 50) app.feed([events.slice(from, from + 50)]);

    const runs = [];
    for (const each of events.toSorted((a, b) => a.at - b.at)) {
      if (each.s !== null && each.s !== runs.at(-1)?.[0].s) runs.push([]);
      runs.at(-1)?.push(each);
    }
    const expected = runs.map((run, index) => [
      ...[run[0].n, run.at(-1).n, run[0].s, runs[index + 1]?.[0].s ?? null, run[0].at, runs[index + 1]?.[0].at ?? 0],
      ...[run.length, run.reduce((sum, { n }) => sum + n, 0), new Set(run.map(({ who }) => who)).size],
    ]);
    const found = app
      .rows()
      .map((row) => [
        row.first,
        row.last,
        row._stage,
        row._next,
        +row._time,
        +row._end,
        row._events,
        row.total,
        row.who,
      ]);
    expect(found.sort((a, b) => a[0] - b[0])).toEqual(expected.sort((a, b) => a[0] - b[0]));
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test('reopen undoes the completions dated before it, whenever it arrives', () => {
  const app = operation(`complete: s = 'closed'\nreopen: s = 'open'\ntimeout: 5h`);
  const states = [
    ['10:00', 'closed'],
    ['12:00', 'closed'],
    ['09:00', 'open'],
    ['11:00', 'open'],
    ['13:00', 'open'],
    ['15:00', 'note'],
    ['16:00', 'closed'],
  ].map(([time, s]) => {
    app.send(`${time}:00`, { s });
    const [{ _status, _end, _overdue }] = app.rows();
    return `${_status} ${clock(_end)} ${_overdue}`;
  });
  expect(states).toEqual([
    ...Array(3).fill('completed 10:00 false'),
    'completed 12:00 false',
    'open  false',
    'timedOut  true',
    'completed 16:00 true',
  ]);
});

test('a deadline follows the summary, later as well as sooner, and later fields can read it', () => {
  const app = operation(
    `fields: { hours: LAST(hours), slackMs: _due - MAX(_time) }\ndue: _time + hours * INTERVAL '1' HOUR`,
  );
  app.send('09:00:00', { hours: 8 });
  app.send('11:00:00', { hours: 1 });
  expect(app.rows()).toMatchObject([{ _status: 'timedOut', _due: at('10:00:00'), slackMs: -HOUR }]);
  app.send('11:30:00', { hours: 4 });
  expect(app.rows()).toMatchObject([{ _status: 'open', _overdue: false }]);
  app.wait(2 * HOUR);
  expect(app.rows()).toMatchObject([{ _status: 'timedOut' }]);
});

const OFFICE = "{ from: '09:00', to: '17:00', holidays: [NL, '2026-04-28'] }";
const NIGHTS = "{ days: [Sat], from: '22:00', to: '06:00' }";

test.each([
  [OFFICE, "WORKING_TIME('2026-03-27 16:00', '2026-03-30 10:30') / 3600000", 2.5],
  [OFFICE, "WORKING_TIME('2026-03-30 10:30', '2026-03-27 16:00') / 3600000", -2.5],
  [OFFICE, "WORKING_TIME('2026-04-25 00:00', '2026-04-29 10:00') / 3600000", 1],
  ['{}', "WORKING_TIME('2018-01-01', '2029-12-31') / 3600000 / 40", 626],
  [OFFICE, "WORKING_TIME('2026-01-01', '9999-01-01')", null],
  [OFFICE, "ADD_WORKING_TIME('2026-03-27 09:00', INTERVAL '8' HOUR)", at('2026-03-27T16:00:00Z')],
  [OFFICE, "ADD_WORKING_TIME('2026-03-28 12:00', INTERVAL '1' HOUR)", at('2026-03-30T08:00:00Z')],
  [NIGHTS, "WORKING_TIME('2026-03-28', '2026-03-30') / 3600000", 7],
  [NIGHTS, "ADD_WORKING_TIME('2026-03-29 05:00', INTERVAL '2' HOUR)", at('2026-04-04T21:00:00Z')],
])('in Amsterdam with working hours %s, %s', (hours, expression, expected) => {
  const app = drive(
    `timeZone: Europe/Amsterdam\nworkingHours: ${hours}\ningress: { topic: in, transformer: { set: { x: "${expression}" } }, egresses: [{ dataset: rows }] }`,
  );
  app.feed([[{}]]);
  expect(app.rows()[0].x).toEqual(expected);
});
