import { expect, test } from 'vitest';
import { drive } from './testing/drive';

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
  expect(app.takeOutput().map(({ k, _status }) => `${k} ${_status}`)).toEqual(['old open', 'new open', 'old timedOut']);
  expect(app.takeOutput('webhook hook')).toHaveLength(1);
  expect(app.progress().drops).toEqual({ 'c/o → webhook hook: history': 2 });

  app.wait(2 * 3_600_000);
  expect(app.takeOutput('webhook hook')).toHaveLength(1);
});
