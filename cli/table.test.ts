import { expect, test } from 'vitest';
import { renderTables } from '@/cli/table';
import { limits } from '@/lib/limits';

test('each dataset gets a table, with numbers to the right', async () => {
  const rows = [
    { _dataset: 'shops', _events: 2, shop: '東京', sales: 0.1 + 0.2 },
    { _dataset: 'days', n: 1, _time: 'Monday' },
    { _dataset: 'shops', _events: 10, shop: 'Leeds' },
  ];
  expect((await renderTables(rows, 80)).split('\n')).toEqual([
    'shops: 2 rows',
    'shop   sales  _events',
    '─────  ─────  ───────',
    '東京     0.3        2',
    'Leeds      –       10',
    '',
    'days: 1 row',
    '_time   n',
    '──────  ─',
    'Monday  1',
    '',
  ]);
});

test('no name or value can steer the terminal', async () => {
  const table = await renderTables([{ _dataset: '\x07', '\x9b2J': 'a\x1b[2J\nb\u202e' }], 80);
  expect(table.split('\n')).toEqual(['\\u0007: 1 row', '\\u009b2J', '─'.repeat(19), 'a\\u001b[2J\\nb\\u202e', '']);
});

test('what does not fit is named', async () => {
  const rows = Array.from({ length: limits.terminalRowsMax + 2 }, (_, id) => ({ id, note: 'x'.repeat(100) }));
  expect(await renderTables(rows, 20)).toContain('Not shown: 2 more rows; note.');
  expect(await renderTables([], 20)).toBe('No rows.\n');
});
