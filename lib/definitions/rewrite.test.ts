import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSource, rewriteSource } from '@/lib/definitions/rewrite';

const SOURCE = `# For Monday.
kind: dashboard
title: Sales # Not "Trade".
tiles:
  # Before VAT.
  - type: kpi
    title: Revenue
    measure: SUM(net) # In euros.
  # Paid or not.
  - { type: kpi, title: Orders, measure: COUNT(*) }
`;

function edited(change, source = SOURCE) {
  const value = readSource(source);
  change(value);
  const text = rewriteSource(source, value);
  expect(readSource(text)).toEqual(value);
  return text;
}

test('a change of one value changes only that', () => {
  expect(edited(() => {})).toBe(SOURCE);
  expect(edited((value) => (value.tiles[0].measure = 'SUM(gross)'))).toBe(SOURCE.replace('net', 'gross'));
});

test('an item that is moved and edited takes its comments along, and a removed one takes them away', () => {
  const moved = edited(({ tiles }) => {
    tiles.reverse();
    tiles[1].width = 6;
  });
  expect(moved).toMatch(
    /# Paid or not\.\n {2}- \{ type: kpi, title: Orders[^]*# Before VAT\.\n[^]*In euros\.\n {4}width: 6/,
  );
  expect(edited(({ tiles }) => tiles.shift())).not.toContain('VAT');
});

test('a change to an anchored value leaves its aliases as they were', () => {
  const source = 'a: &money { currency: EUR }\nb: *money\nc: { <<: *money, decimals: 0 }\n';
  expect(readSource(edited((value) => (value.a.currency = 'GBP'), source)).b).toEqual({ currency: 'EUR' });
  expect(readSource(edited((value) => delete value.a, source)).c).toEqual({ currency: 'EUR', decimals: 0 });
});

test('any text is written so that it reads back, in a block or between braces', () => {
  const awkward = fc.string({ unit: fc.constantFrom(' #', ', ', ': ', "'", '"', '`', '{', '\n', '1', 'true', ' ') });
  fc.assert(
    fc.property(awkward, (text) => void edited(({ tiles }) => tiles.forEach((tile) => (tile.measure = text)))),
    { examples: [[' \n']] },
  );
});

test('a key keeps its comment when it is renamed or moved, and other lines keep their spacing', () => {
  const source = 'keep: [a, b]   # Aligned.\nset:\n  # First.\n  x: 1\n  y: >-\n    CASE\n    END\n';
  const renamed = edited((value) => (value.set = { z: 1, y: value.set.y }), source);
  expect(renamed).toBe(source.replace('x:', 'z:'));
  expect(edited((value) => (value.set = { y: 2, x: 1 }), source)).toMatch(/y: 2\n.*x: 1/s);
});
