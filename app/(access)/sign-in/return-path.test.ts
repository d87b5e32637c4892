import { expect, test } from 'vitest';
import { returnPath } from '@/app/(access)/sign-in/return-path';

test('a path on this site is kept, with its query and fragment', () => {
  expect(returnPath('/dashboards/orders?range=7d#top')).toBe('/dashboards/orders?range=7d#top');
});

test.each([
  'https://other.example/a',
  '//other.example/a',
  '/\\other.example/a',
  '/\t/other.example/a',
  '/.//other.example/a',
  'javascript:alert(1)',
  'blob:http://streamgauge.invalid/a',
  'http://',
  undefined,
])('%j leads to the home page', (asked) => {
  expect(returnPath(asked)).toBe('/');
});
