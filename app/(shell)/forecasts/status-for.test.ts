import { expect, test } from 'vitest';
import { statusFor } from './status-for';

test('only those who may inspect are told what a connection replied', () => {
  const status = { model: 'm', error: 'crm: 500', unsent: 'crm: 400', outside: [{ target: 'webhook crm' }] };
  expect(statusFor({ role: 'editor' }, status)).toBe(status);
  const told = statusFor({ role: 'viewer' }, status);
  expect([JSON.stringify(told).includes('crm'), Boolean(told.error)]).toEqual([false, true]);
});
