import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '@/lib/time/units';
import { ARRIVAL, at, drive, operation } from './testing/drive';

const order = (options) =>
  operation(
    `fields: { stage: LAST(type), total: SUM(n), took: "DURATION(type = 'made', type = 'paid')" }
     complete: type = 'paid'
     timeout: 1h`,
    options,
  );

test('an event after completion still updates the summary, by its own time', () => {
  const app = order();
  app.send('09:30:00', { type: 'paid', n: 1 });
  app.restartFromCheckpoint();
  app.send('09:00:00', { type: 'made', n: 2 });
  app.send('09:20:00', { type: 'paid' });
  expect(app.rows()).toEqual([
    {
      k: 'a',
      _id: 'a',
      _time: at('09:00:00'),
      _end: at('09:20:00'),
      _status: 'completed',
      _events: 3,
      _version: 3,
      _due: at('10:00:00'),
      _overdue: false,
      stage: 'paid',
      total: 3,
      took: 20 * MINUTE,
    },
  ]);
  expect(app.takeOutput().map(({ _version }) => _version)).toEqual([1, 2, 3]);
});

test('a summary times out when event time passes its deadline, and a later completion mends it', () => {
  const app = order({ out: `selector: "_status <> 'open'"` });
  app.send('09:00:00', { type: 'made' });
  app.send('10:00:05', { k: 'other' });
  expect(app.takeOutput()).toEqual([]);
  app.send('10:00:06', { k: 'other' });
  expect(app.takeOutput()).toMatchObject([{ k: 'a', _status: 'timedOut', _end: null }]);
  app.send('11:00:00', { type: 'paid' });
  expect(app.takeOutput()).toMatchObject([{ k: 'a', _status: 'completed' }]);
});

test('an earlier event brings the deadline forward', () => {
  const app = order();
  app.send('09:00:00');
  app.send('07:00:00');
  expect(app.rows()).toMatchObject([{ _status: 'timedOut' }]);
});

test('when all is quiet, time moves on at the pace of the clock', () => {
  const app = order();
  app.send('09:00:00');
  app.wait(HOUR);
  expect(app.rows()).toMatchObject([{ _status: 'open' }]);
  app.wait(6000);
  expect(app.rows()).toMatchObject([{ _status: 'timedOut' }]);
});

test('an event dated well after its arrival is processed, and does not move time', () => {
  const app = order();
  app.send('09:00:00');
  app.send('2099-01-01T00:00:00Z', { k: 'wrong clock' });
  app.end();
  expect(app.rows().map(({ _status }) => _status)).toEqual(['open', 'open']);
});

test('a file holds time back until its end, or until it is clearly broken off', () => {
  for (const finish of [(app) => app.feed([[]], { file: { id: 'f', more: false } }), (app) => app.wait(6 * MINUTE)]) {
    const app = order();
    app.send('09:00:00', {}, { file: { id: 'f', more: true } });
    app.send('15:00:00', { k: 'sent live meanwhile' });
    app.wait(MINUTE);
    expect(app.rows()[0]._status).toBe('open');
    finish(app);
    expect(app.rows()[0]._status).toBe('timedOut');
  }
});

test('time goes by the slowest partition that is not idle', () => {
  const app = order();
  app.send('09:00:00', {}, { partition: 0 });
  app.send('15:00:00', { k: 'b' }, { partition: 1 });
  expect(app.rows()[0]._status).toBe('open');
  app.wait(1000);
  expect(app.rows()[0]._status).toBe('timedOut');
});

test('a backlog that is read after an outage is not taken for quiet', () => {
  const app = order();
  app.send('09:00:00', { type: 'made' }, { isReadTime: true });
  app.send('09:10:00', { k: 'other' }, { isReadTime: true, arrival: ARRIVAL + DAY });
  expect(app.rows()[0]._status).toBe('open');
});

test('once sends only the first version that matches', () => {
  const app = order({ out: 'once: true, selector: total > 2' });
  for (const n of [1, 2, 4]) {
    app.send('09:00:00', { n });
    app.restartFromCheckpoint();
  }
  expect(app.takeOutput()).toMatchObject([{ total: 3 }]);
});

test('keys compare as text; a null key skips the context, and a partly null one does not', () => {
  const app = drive(`
ingress: { topic: in, time: at }
contexts:
  - { name: pair, key: { a: a, b: b }, operations: [{ name: n, selector: skip IS NULL, egresses: [{ dataset: rows }] }] }`);
  for (const event of [{ a: '17' }, { a: 17 }, { a: 'null' }, { b: 17 }, {}, { a: 1, skip: true }])
    app.send('09:00:00', event);
  expect(app.rows().map(({ a, b, _events }) => [a, b, _events])).toEqual([
    [17, null, 2],
    ['null', null, 1],
    [null, 17, 1],
  ]);
  expect(app.progress().drops).toEqual({ 'pair: null key': 1, 'pair/n: selector': 1 });
});

test('a summary leaves a dataset when it stops matching, with all its unnested rows', () => {
  const app = drive(`
ingress: { topic: in, time: at }
contexts:
  - name: c
    operations:
      - name: o
        fields: { tags: LAST(tags) }
        complete: done
        egresses: [{ dataset: rows, selector: _status = 'open', transformer: { unnest: tags } }]`);
  app.send('09:00:00', { tags: ['a', 'b', 'c'] });
  app.send('09:01:00', { tags: ['d', 'e'] });
  expect(app.rows().map(({ tags }) => tags)).toEqual(['d', 'e']);
  app.send('09:02:00', { done: true });
  expect(app.rows()).toEqual([]);
});

test('SUMMARY reads the summary before the event in selector and fields, and after it in complete', () => {
  const app = operation(`
    selector: SUMMARY(total) IS NULL OR n > 0
    fields: { total: SUM(n), rise: total - SUMMARY(total), streak: 'LAST(IF(n > 1, COALESCE(SUMMARY(streak), 0) + 1, 0))' }
    complete: SUMMARY(total) >= 6`);
  [0, 0, 1, 2, 3].forEach((n, minute) => app.send(`09:0${minute}:00`, { n }));
  expect(app.takeOutput().map(({ total, rise, streak, _status }) => [total, rise, streak, _status])).toEqual([
    [0, null, 0, 'open'],
    [1, 1, 0, 'open'],
    [3, 2, 1, 'open'],
    [6, 3, 2, 'completed'],
  ]);
});

test('start opens a new summary for a reused key, and a straggler finds its own journey', () => {
  const app = operation(`start: type = 'out'\ncomplete: type = 'in'\nfields: { km: SUM(km) }`);
  for (const hour of ['09', '10', '11', '12']) {
    app.send(`${hour}:00:00`, { type: 'out', km: 1 });
    app.send(`${hour}:05:00`, { type: 'out', km: 1 });
    app.send(`${hour}:30:00`, { type: 'in' });
    app.restartFromCheckpoint();
  }
  app.send('10:10:00', { km: 10 });
  app.send('08:00:00', { km: 100 });
  expect(app.rows().map(({ km }) => km)).toEqual([102, 12, 2, 2]);
});

test('remember forgets finished summaries and ids, and a later event never overwrites the stored row', () => {
  const app = operation('complete: done\nfields: { who: COUNT(DISTINCT who) }', { top: 'remember: 2d' });
  app.send('09:00:00', { id: 1, who: 'ann', done: true });
  app.send('09:00:00', { id: 2, k: 'unfinished' });
  app.wait(DAY);
  app.send('09:00:00', { id: 1 });
  expect(app.progress().counts.duplicate).toBe(1);
  app.wait(DAY);
  expect(app.stateKeys().filter((key) => !key.includes('unfinished'))).toEqual([]);

  app.send('09:10:00', { id: 1, who: 'bob' });
  app.send('09:10:00', { id: 3, k: 'unfinished' });
  expect(app.rows().map(({ k, _events, _status }) => [k, _events, _status])).toEqual([
    ['a', 1, 'completed'],
    ['unfinished', 2, 'open'],
    ['a', 1, 'open'],
  ]);
});

test('an egress that fails when time alone changes a summary lists it, and the app goes on', () => {
  const app = order({ out: `selector: "_status = 'timedOut' AND stage > 1"` });
  app.send('09:00:00', { type: 'made' });
  app.wait(2 * HOUR);
  expect(app.rejected).toMatchObject([{ kind: 'summary', event: '{"_id":"a"}' }]);
  expect(app.rows()).toMatchObject([{ _status: 'timedOut' }]);
});
