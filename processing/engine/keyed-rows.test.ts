import { expect, test } from 'vitest';
import { drive } from './testing/drive';

const copy = (more = '') => drive(`ingress: { topic: in, time: at, egresses: [{ dataset: rows, key: id${more} }] }`);

test('a dataset with a key keeps the latest event of each, in whatever order they come', () => {
  const app = copy();
  app.send('10:00:00', { id: 1, name: 'new' });
  app.send('09:00:00', { id: '1', name: 'old', gone: true });
  app.send('09:00:00', { name: 'no key' });
  expect(app.rows()).toMatchObject([{ _id: '1', name: 'new' }]);
  app.send('11:00:00', { id: 1 });
  expect(app.rows()[0]).not.toHaveProperty('name');
  expect(app.progress().drops).toEqual({ 'ingress → dataset rows: null key': 1 });
});

test('changes of a table count in the order of its log, and an update keeps what it leaves out', () => {
  const app = copy(`, selector: size > 0, transformer: { set: { text: "COALESCE(text, 'none')" } }`);
  const change = (time, _change, row) => app.send(time, { _change, _table: 'notes', ...row });
  for (const id of [1, 2, 3]) change('10:00:00', 'snapshot', { id, size: 1, text: 'long' });
  app.restartFromCheckpoint();
  change('09:00:00', 'update', { id: 1, size: 2 });
  change('09:00:01', 'update', { id: 2, size: 3, text: null });
  change('09:00:02', 'delete', { id: 3 });
  expect(app.rows()).toMatchObject([
    { id: 1, size: 2, text: 'long' },
    { id: 2, size: 3, text: 'none' },
  ]);

  change('09:00:03', 'update', { id: 1, size: 0 });
  app.send('09:00:04', { _change: 'truncate', _table: 'another' });
  expect(app.rows()).toMatchObject([{ id: 2 }]);
  change('09:00:05', 'truncate');
  change('09:00:06', 'insert', { id: 1, size: 9 });
  expect(app.rows()).toMatchObject([{ id: 1, size: 9, text: 'none' }]);
});
