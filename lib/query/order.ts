import { compareText } from '@/lib/expressions/compare';
import { textOf, type Value } from '@/lib/records/value';
import type { Order } from './plan-types';

/** Compares rows by the values at some positions. */
export function byOrder(order: Order<number>[]): (a: Value[], b: Value[]) => number {
  return (a, b) => {
    for (const { by, descending } of order) {
      const [left, right] = [a[by], b[by]];
      if (left === right) continue;
      if (left === null || right === null) return left === null ? 1 : -1;
      const result = ascending(left, right);
      if (result !== 0) return descending ? -result : result;
    }
    return 0;
  };
}

function ascending(a: NonNullable<Value>, b: NonNullable<Value>): number {
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  if (typeof b === 'number') return 1;
  return a instanceof Date && b instanceof Date ? a.getTime() - b.getTime() : compareText(textOf(a), textOf(b));
}
