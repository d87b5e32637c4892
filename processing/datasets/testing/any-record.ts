import fc from 'fast-check';

export const one = (...values) => fc.constantFrom(...values);
export const maybe = (arbitrary, freq = 3) => fc.option(arbitrary, { nil: undefined, freq });
export const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
export const spell = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));

/** Clock changes in London, New York, Lord Howe, São Paulo and Havana; the ends of a year and a month; before 1970. */
const MOMENTS = [
  '2026-10-25T01:00:00Z',
  '2026-03-29T01:00:00Z',
  '2026-11-01T06:00:00Z',
  '2026-04-04T15:00:00Z',
  '2018-11-04T03:00:00Z',
  '2026-01-01T00:00:00Z',
  '2024-02-29T23:00:00Z',
  '1969-12-31T23:00:00Z',
];
export const ZONES = [
  'UTC',
  'Europe/London',
  'America/New_York',
  'Australia/Lord_Howe',
  'Asia/Kathmandu',
  'America/Sao_Paulo',
  'America/Havana',
  'Pacific/Chatham',
];

/** On a coarse grid, so that there are ties. */
export const anyTime = spell(
  (moment, step, steps, ms) => new Date(Date.parse(moment) + step * steps + ms),
  one(...MOMENTS),
  one(900_000, 900_000, 6 * 3_600_000),
  fc.integer({ min: -8, max: 8 }),
  one(0, 0, 0, -1, 250),
);
export const anyIso = anyTime.map((time) => time.toISOString());

/** Quarters add up exactly in any order, so totals tie in every store or in none. */
export const anyAmount = fc.integer({ min: -40, max: 120 }).map((quarters) => quarters / 4);

export const WORDS = [
  '',
  'a',
  'A',
  'ab',
  'a_b',
  'a%b',
  'a*b',
  'a\\b',
  "it's",
  'b\u0000c',
  'two\nlines',
  'é',
  '日本',
  '😀',
  'a😀b',
];
export const ODD = [
  17,
  '17',
  1,
  0,
  -2.5,
  '-2.5',
  '2.50',
  true,
  false,
  'true',
  'TRUE',
  '1',
  'n/a',
  [1, 2],
  '[1,2]',
  ['a'],
  [],
];
export const EXTREME = [
  1e21,
  1e20,
  123456789012345680000,
  1e16,
  1e-7,
  0.00001234,
  -1.5e-6,
  1e300,
  -1e300,
  0.1,
  'huge',
  5,
];
const LONG = ['x'.repeat(40_000) + 'a', 'x'.repeat(40_000) + 'b', 'x'.repeat(10_922), 'é'.repeat(20_000)];

export const anyRecord = fc.record({
  _time: anyTime,
  region: maybe(one('north', 'south', 'east', 'West'), 6),
  word: maybe(one(...WORDS)),
  amount: maybe(anyAmount, 5),
  units: maybe(fc.integer({ min: -1, max: 4 }), 8),
  paid: maybe(fc.boolean()),
  due: maybe(anyTime),
  seen: maybe(
    fc.oneof(
      anyIso,
      anyIso.map((text) => text.replace('Z', '+02:00')),
      one('never'),
    ),
  ),
  epoch: maybe(
    fc.oneof(
      anyTime.map(Number),
      anyTime.map((time) => +time / 1000),
      one(20240517, 1e17),
    ),
  ),
  code: maybe(one('007', '7', '12', '9', 'A1', '12E3', '9007199254740993', '1e+21')),
  mixed: maybe(one(...ODD), 8),
  moment: maybe(fc.oneof(anyTime, anyIso, one('soon', true))),
  size: maybe(one(...EXTREME)),
  tags: maybe(one([], ['a'], ['a', 'b'], [1, null], [{ k: 1 }])),
  note: fc.oneof({ arbitrary: one('short', 'x', undefined), weight: 12 }, one(...LONG)),
  customer: fc.record({ tier: maybe(one('gold', 'plain')), age: maybe(fc.integer({ min: 18, max: 24 })) }),
  empty: one(null),
});

export const FIELDS = [
  '_id',
  '_time',
  'region',
  'word',
  'amount',
  'units',
  'paid',
  'due',
  'seen',
  'epoch',
  'code',
  'mixed',
  'moment',
  'size',
  'tags',
  'note',
  'customer.tier',
  'customer.age',
  'empty',
  'unknown',
];
