import { expect, test } from 'vitest';
import { ARRIVAL, drive } from './testing/drive';

test('history sends no message, not even for a deadline that a later event moves time past', () => {
  const app = drive(`ingress: { topic: in, time: at }
contexts:
  - name: c
    key: { k: k }
    operations:
      - name: o
        timeout: 1h
        egresses: [{ topic: out }, { webhook: { connection: hook } }]`);
  app.send('09:00:00', { k: 'old' }, { file: { id: 'import', more: false, history: true } });
  app.wait(1000);
  app.send('12:00:00', { k: 'new' });
  expect(app.takeOutput().map(({ k, _status }) => `${k} ${_status}`)).toEqual(['old open', 'old timedOut', 'new open']);
  expect(app.takeOutput('webhook hook')).toHaveLength(1);
  expect(app.progress().drops).toEqual({ 'c/o → webhook hook: history': 2 });

  app.wait(2 * 3_600_000);
  expect(app.takeOutput('webhook hook')).toHaveLength(1);
});

test('a live deadline is news even if it is an import that moves time past it, but not in a rebuild', () => {
  for (const [extras, messages] of [
    [{ file: { id: 'import', more: false, history: true } }, 1],
    [{ isPast: true }, 0],
  ]) {
    const app = drive(`lateness: 0s
ingress: { topic: in, time: at }
contexts:
  - name: c
    key: { k: k }
    operations:
      - { name: o, timeout: 1m, egresses: [{ webhook: { connection: hook }, selector: "_status = 'timedOut'" }] }`);
    app.feed([[{ k: 'live', at: ARRIVAL }]]);
    app.feed([[{ k: 'other', at: ARRIVAL + 90_000 }]], { ...extras, arrival: ARRIVAL + 120_000 });
    expect(app.takeOutput('webhook hook')).toHaveLength(messages);
  }
});
