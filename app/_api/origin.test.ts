import { expect, test } from 'vitest';
import { isSameOrigin } from '@/app/_api/origin';

test.each([
  [true, { 'sec-fetch-site': 'same-origin' }],
  [false, { 'sec-fetch-site': 'same-site', origin: 'http://localhost:4000' }],
  [false, { 'sec-fetch-site': 'cross-site' }],
  [true, { origin: 'http://localhost:3000' }],
  [true, { origin: 'https://gauge.example' }],
  [false, { origin: 'http://localhost:4000' }],
  [false, { origin: 'http://other.example', 'x-forwarded-host': 'other.example' }],
  [false, { origin: 'null' }],
  [false, {}],
])('is %s for %j', (expected, headers) => {
  expect(isSameOrigin(new Headers({ host: 'localhost:3000', ...headers }), 'https://gauge.example')).toBe(expected);
});
