import { expect, test } from 'vitest';
import { postgresSettings } from '@/lib/control/postgres/settings';

test('the schema is our own unless the URL names one', () => {
  expect(postgresSettings('postgres://ada:secret@db/shop').schema).toBe('streamgauge');
  expect(postgresSettings('postgresql://db/shop?sslmode=verify-full&schema=Gauge-2').schema).toBe('Gauge-2');
});

test.each([
  'mysql://ada:secret@db/shop',
  'host=db password=secret',
  'postgres://ada:secret#1@db/shop',
  'postgres://ada:12#secret@db/shop',
  'postgres://ada:secret@db/shop?schema=a"b',
])('%s is refused without being repeated', (url) => {
  expect(() => postgresSettings(url)).toThrow(/^(?!.*secret).*DATABASE_URL/);
});
