import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Repeats } from './repeats';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('the first goes at once, and its repeats as one at the end of the period', () => {
  const passed = [];
  const repeats = new Repeats(25, (message) => passed.push(message));

  for (const message of 'aaba') repeats.add(message);
  expect(passed.splice(0)).toEqual(['a', 'b']);
  vi.advanceTimersByTime(25);
  expect(passed.splice(0)).toEqual(['a']);

  for (const message of 'ab') repeats.add(message);
  expect(passed.splice(0)).toEqual(['b']);
  repeats.flush();
  expect(passed).toEqual(['a']);
  expect(vi.getTimerCount()).toBe(0);
});
