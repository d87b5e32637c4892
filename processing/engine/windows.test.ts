import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/time/units';
import { at, operation } from './testing/drive';

const sales = (window, options) =>
  operation(`window: ${window}\nfields: { total: SUM(n), who: COUNT(DISTINCT who) }`, options);
const spans = (rows) =>
  rows.map(
    ({ _time, _end, total }) => `${_time.toISOString().slice(11, 16)}-${_end.toISOString().slice(11, 16)} ${total}`,
  );

test('a window is in its dataset while open, is sent when it closes, and again for each late event', () => {
  const app = sales('1h');
  app.send('09:59:59.999', { n: 1 });
  app.send('10:00:00', { n: 10 });
  app.send('10:00:04.999', { n: 10 });
  expect(app.takeOutput()).toEqual([]);
  expect(spans(app.rows())).toEqual(['09:00-10:00 1', '10:00-11:00 20']);

  app.send('10:00:05', { n: 10 });
  expect(app.takeOutput()).toMatchObject([{ total: 1, _status: 'completed' }]);
  app.restartFromCheckpoint();
  app.send('09:00:00', { n: 2 });
  expect(spans(app.takeOutput())).toEqual(['09:00-10:00 3']);
});

test('a window that is first seen after its end is sent once, whole', () => {
  const app = sales('1h', { out: 'once: true' });
  app.send('15:00:00', { n: 1 });
  app.feed([[1, 2, 3].map((n) => ({ at: at('09:00:00'), n }))]);
  expect(spans(app.takeOutput())).toEqual(['09:00-10:00 6']);
});

test.each([
  ['1d', '2026-03-29T12:00:00Z', '2026-03-29T00:00:00Z', 23 * HOUR],
  ['1d', '2026-10-25T12:00:00Z', '2026-10-24T23:00:00Z', 25 * HOUR],
  ['1h', '2026-10-25T01:30:00Z', '2026-10-25T01:00:00Z', HOUR],
  ['6h', '2026-10-25T01:30:00Z', '2026-10-24T23:00:00Z', 7 * HOUR],
  ['90m', '2026-07-01T23:10:00Z', '2026-07-01T23:00:00Z', 1.5 * HOUR],
  ['1w', '2026-07-05T22:59:59Z', '2026-06-28T23:00:00Z', 7 * DAY],
  ['1mo', '2026-03-31T22:59:59Z', '2026-03-01T00:00:00Z', 31 * DAY - HOUR],
  ['3mo', '2026-08-15T00:00:00Z', '2026-06-30T23:00:00Z', 92 * DAY],
])('in London, the %s window at %s starts at %s', (size, time, start, length) => {
  const app = sales(size, { top: 'timeZone: Europe/London' });
  app.send(time);
  expect(app.rows()).toMatchObject([{ _time: at(start), _end: new Date(+at(start) + length) }]);
});

test('a hopping window takes an event into every window that covers it', () => {
  const app = sales('{ size: 1h, every: 20m }');
  app.send('09:40:00', { n: 1 });
  app.send('10:10:00', { n: 2 });
  expect(spans(app.rows())).toEqual(['09:00-10:00 1', '09:20-10:20 3', '09:40-10:40 3', '10:00-11:00 2']);
});

test('a session ends a gap after its last event, and an event at that moment starts another', () => {
  const app = sales('{ gap: 30m }');
  for (const time of ['09:00:00', '09:29:00', '09:59:00']) app.send(time, { n: 1 });
  app.end();
  expect(spans(app.takeOutput())).toEqual(['09:00-09:59 2', '09:59-10:29 1']);
});

test('a late event joins two closed sessions into one row', () => {
  const app = sales('{ gap: 30m }');
  app.send('09:00:00', { n: 1, who: 'ann' });
  app.send('09:45:00', { n: 2, who: 'ann' });
  app.send('09:50:00', { n: 4, who: 'bob' });
  app.send('12:00:00', { n: 8 });
  expect(spans(app.takeOutput())).toEqual(['09:00-09:30 1', '09:45-10:20 6']);
  app.restartFromCheckpoint();
  app.send('09:20:00', { n: 16, who: 'cy' });
  expect(app.takeOutput()).toMatchObject([{ total: 23, who: 3, _events: 4, _status: 'completed' }]);
  expect(spans(app.rows())).toEqual(['09:00-10:20 23', '12:00-12:30 8']);
});

test('an event that stretches a closed session past event time opens it again', () => {
  const app = sales('{ gap: 30m }');
  app.send('09:00:00', { n: 1 });
  app.send('09:40:00', { k: 'other', n: 0 });
  app.send('09:25:00', { n: 2 });
  expect(app.rows()[0]).toMatchObject({ _status: 'open', total: 3 });
  app.wait(HOUR);
  expect(spans(app.takeOutput())).toEqual(['09:00-09:30 1', '09:00-09:55 3', '09:40-10:10 0']);
});

test.each(['1h', '{ gap: 1h }'])(
  'an event for a forgotten %s window is listed as late, and the row stands',
  (window) => {
    const app = sales(window, { top: 'remember: 1d' });
    app.send('09:00:00', { n: 1, who: 'ann' });
    app.wait(2 * DAY);
    expect(app.stateKeys()).toEqual([]);
    app.send('09:00:00', { n: 2 });
    expect(spans(app.rows())).toEqual(['09:00-10:00 1']);
    expect(app.rejected).toMatchObject([{ kind: 'late', offset: 1 }]);
    expect(app.progress()).toMatchObject({ counts: { processed: 2, rejected: 0 }, drops: { 'c/o: late': 1 } });
  },
);
