import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { limitAttempts } from '@/lib/control/access/attempts';
import { limits } from '@/lib/limits';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.runAllTimers().useRealTimers());

const right = async () => {};

/** Makes wrong attempts all at once, and returns how many were let through. */
async function guess(times: number, email: (index: number) => string): Promise<number> {
  const wrong = vi.fn().mockRejectedValue(new Error('wrong'));
  await Promise.allSettled(Array.from({ length: times }, (_, index) => limitAttempts(email(index), wrong)));
  return wrong.mock.calls.length;
}

test('guessing shuts one account for a while, however its address is spelled', async () => {
  expect(await guess(50, (index) => (index % 2 ? 'ada@example.com' : 'ADA@example.com'))).toBe(
    limits.signInFailuresMax,
  );
  await expect(limitAttempts('ada@example.com', right)).rejects.toThrow('Try again in 5 minutes');
  await expect(limitAttempts('bob@example.com', right)).resolves.toBeUndefined();

  vi.advanceTimersByTime(limits.signInWindowMs);
  await expect(limitAttempts('ada@example.com', right)).resolves.toBeUndefined();
});

test('signing in clears the count', async () => {
  await guess(limits.signInFailuresMax - 1, () => 'ada@example.com');
  await limitAttempts('ada@example.com', right);
  expect(await guess(50, () => 'ada@example.com')).toBe(limits.signInFailuresMax);
});

test('attempts spread over many addresses are limited too', async () => {
  expect(await guess(limits.signInAttemptsMax + 5, (index) => `${index}@example.com`)).toBe(limits.signInAttemptsMax);
});
