import fc from 'fast-check';

const one = (...values) => fc.constantFrom(...values);
const maybe = (arbitrary, freq = 3) => fc.option(arbitrary, { nil: undefined, freq });
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
const spell = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));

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
const ZONES = [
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
const anyTime = spell(
  (moment, step, steps, ms) => new Date(Date.parse(moment) + step * steps + ms),
  one(...MOMENTS),
  one(900_000, 900_000, 6 * 3_600_000),
  fc.integer({ min: -8, max: 8 }),
  one(0, 0, 0, -1, 250),
);
const anyIso = anyTime.map((time) => time.toISOString());

/** Quarters add up exactly in any order, so totals tie in every store or in none. */
const anyAmount = fc.integer({ min: -40, max: 120 }).map((quarters) => quarters / 4);

const WORDS = [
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
const ODD = [17, '17', 1, 0, -2.5, '-2.5', '2.50', true, false, 'true', 'TRUE', '1', 'n/a', [1, 2], '[1,2]', ['a'], []];
const EXTREME = [1e21, 1e20, 123456789012345680000, 1e16, 1e-7, 0.00001234, -1.5e-6, 1e300, -1e300, 0.1, 'huge', 5];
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
const TIMES = ['_time', 'due'];

const anyField = one(...FIELDS);
const literal = (value) =>
  typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value).toUpperCase();
const plainOf = (values) => one(...values.filter((value) => !Array.isArray(value)).map(literal));
const anyTimestamp = fc.oneof(
  anyIso.map((text) => `CAST('${text}' AS TIMESTAMP)`),
  one('NOW()', "NOW() - INTERVAL '2' DAY"),
);
const anyTimeConstant = fc.oneof(
  anyTimestamp,
  anyIso.map(literal),
  one("'2026-10-25 01:30'", "'2026-03-29'", '1792890000'),
);
const anyConstant = fc.oneof(
  plainOf([...WORDS, 'north', 'West', 'gold', '007', '7', '10', '1e+21', 'xx', 'x'.repeat(10_922)]),
  plainOf(ODD),
  plainOf(EXTREME),
  anyAmount.map(literal),
  anyTimestamp,
  one('NULL', `'["a"]'`),
);

const anyTerm = one('amount', 'units', 'customer.age', '(mixed * 1)', 'empty', 'unknown');
const anyNumber = fc.oneof(
  one('amount', 'units', 'customer.age', 'mixed', 'empty', 'paid', 'tags'),
  spell((a, op, b) => `${a} ${op} ${b}`, anyTerm, one('+', '-', '*', '%'), fc.oneof(anyTerm, one('2', '0', '0.5'))),
  one('-amount', 'amount / 4', 'amount / 0', 'due - _time', 'units / (size * size * 0)'),
);
const anyArithmetic = fc.oneof(
  anyNumber.filter((text) => /\W/.test(text.replace('.', ''))),
  one('amount / units', 'size * size', '1 / (size * size)'),
);
const anyComparison = one('=', '<>', '<', '<=', '>', '>=');
const notTime = anyField.filter((name) => !TIMES.includes(name));

const anyWrittenTest = fc.oneof(
  { arbitrary: spell((field, op, value) => `${field} ${op} ${value}`, notTime, anyComparison, anyConstant), weight: 3 },
  spell(
    (value, op, field) => `${value} ${op} ${field}`,
    plainOf([...ODD, ...EXTREME]),
    anyComparison,
    one('mixed', 'size', 'paid', 'code'),
  ),
  spell((field, op, time) => `${field} ${op} ${time}`, one(...TIMES, 'seen', 'moment'), anyComparison, anyTimeConstant),
  spell((op, time) => `epoch ${op} ${time}`, anyComparison, anyTimestamp),
  spell(
    (field, not, values) => `${field} ${not} IN (${values})`,
    notTime,
    one('', 'NOT'),
    fc.array(anyConstant, { minLength: 1, maxLength: 5 }),
  ),
  spell(
    (number, not, values) => `${number} ${not} IN (${values})`,
    anyArithmetic,
    one('', 'NOT'),
    one('0, 1, 2', '4, NULL', 'units, 3'),
  ),
  spell((field, not) => `${field} IS ${not} NULL`, fc.oneof(anyField, anyArithmetic), one('', 'NOT')),
  spell(
    (field, not, pattern) => `${field} ${not} LIKE ${pattern}`,
    anyField,
    one('', 'NOT'),
    one(
      ...[
        '%',
        'a%',
        '%b',
        'a_b',
        '_',
        '%_a%',
        '%o%t%',
        'a*b',
        '%\\%',
        '%7',
        '%e%',
        '%.0%',
        '%00Z',
        '%x_',
        '[%]',
        '%__%b',
      ].map(literal),
      "'a!%b' ESCAPE '!'",
    ),
  ),
  spell(
    (number, op, value) => `${number} ${op} ${value}`,
    anyArithmetic,
    anyComparison,
    fc.oneof(anyAmount.map(literal), one('units')),
  ),
  spell(
    (op, pair) => pair.join(` ${op} `),
    anyComparison,
    one(['amount', 'units'], ['due', '_time'], ["due + INTERVAL '1' HOUR", '_time'], ['epoch', 'due']),
  ),
  one('paid', 'mixed', 'amount BETWEEN 2 AND 10.5', 'paid IS TRUE', '(amount > 3) IS NULL', "region = 'north'"),
);

/** An app reads a code such as 007 as an epoch number, where a query does not. */
const anyTest = anyWrittenTest.filter((text) => !/^code .*(TIMESTAMP|NOW)/.test(text));

const { condition: anyCondition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: anyTest, weight: 4 },
    spell((a, op, b) => `(${a}) ${op} (${b})`, tie('condition'), one('AND', 'OR', 'OR'), tie('condition')),
    tie('condition').map((inner) => `NOT (${inner})`),
  ),
}));

const filtered = (aggregate) =>
  spell((call, filter) => (filter ? `${call} FILTER (WHERE ${filter})` : call), aggregate, seldom(anyCondition));
const call = (names, argument) => spell((name, inner) => `${name}(${inner})`, one(...names), argument);

/** The same to the last digit in every store, so they can be ordered by. */
const exactMeasure = filtered(
  fc.oneof(
    one('COUNT(*)'),
    call(['SUM', 'SUM', 'AVG', 'MEDIAN'], anyNumber),
    call(
      ['COUNT', 'MIN', 'MAX', 'FIRST', 'LAST'],
      fc.oneof(anyField, anyField, anyArithmetic, one("due + INTERVAL '1' DAY")),
    ),
    fc.oneof(anyField, anyArithmetic).map((inner) => `COUNT(DISTINCT ${inner})`),
    spell((started, ended) => `DURATION(${started}, ${ended})`, anyTest, anyTest),
  ),
);
const closeMeasure = fc.oneof(
  filtered(call(['STDDEV_POP', 'STDDEV_SAMP', 'VAR_POP', 'VAR_SAMP'], fc.oneof(anyNumber, one('amount + 1000000')))),
  filtered(spell((inner, share) => `PERCENTILE(${inner}, ${share})`, anyNumber, one(0, 0.1, 0.95, 1))),
  one('SUM(amount) / COUNT(*)', 'AVG(amount / units)', 'ROUND(MAX(amount) - MIN(amount), 1)'),
);

const orderOf = (names) =>
  fc
    .array(
      spell((name, way) => `${name} ${way}`, one(...names), one('', 'DESC')),
      { minLength: 1, maxLength: 2 },
    )
    .map(String);

const common = {
  timeZone: one(...ZONES),
  time: seldom(one('due', 'seen', 'epoch', 'moment', 'empty')),
  from: seldom(fc.oneof(anyIso, one('now-400d', '1969-12-01'))),
  to: seldom(fc.oneof(anyIso, one('now/d', '2027-01-01'))),
  where: maybe(anyCondition, 2),
  limit: maybe(one(1, 2, 3, 10, 50), 2),
};

const anyGroup = fc.oneof(
  anyField.filter((name) => name !== '_time'),
  one('region', 'word', 'units'),
  call(['HOUR', 'DAYOFWEEK'], one('_time', 'due', 'seen', 'epoch')),
  one('BIN(amount, 5)', 'BIN(amount, 0.1)', 'BIN(mixed, 2)'),
);

const anyGroupsQuery = fc
  .record({
    ...common,
    every: fc.oneof(
      one(undefined),
      one('15m', '1h', '7m', '90m', '2h', '6h', '1d', '1d', '2d', '1w', '2w', '1mo', '2mo', '3mo', '12mo'),
    ),
    by: fc.uniqueArray(anyGroup, { maxLength: 2 }),
    measures: fc.record({ a: exactMeasure, b: exactMeasure, c: closeMeasure }, { requiredKeys: ['a'] }),
    having: seldom(one('a IS NOT NULL', 'COUNT(*) > 2', 'SUM(amount) >= 10 OR MIN(units) < 0')),
  })
  .chain((query) => {
    const names = [
      'a',
      'a',
      'COUNT(*)',
      'SUM(amount)',
      'MAX(units) * -1',
      ...query.by.filter((name) => !name.includes('(')),
    ];
    return maybe(orderOf(query.every ? [...names, '_time'] : names)).map((orderBy) => ({ ...query, orderBy }));
  });

/** A ranking, which is what OpenSearch has a path of its own for. */
const anyRanking = fc.record({
  where: seldom(anyCondition),
  by: one('word', 'region', 'units', 'due', '_id', 'tags').map((name) => [name]),
  measures: fc.record({ a: filtered(fc.oneof(one('COUNT(*)'), call(['SUM', 'AVG', 'MIN', 'MAX'], anyTerm))) }),
  orderBy: maybe(orderOf(['a', 'a', 'COUNT(*)']), 8),
  limit: one(1, 2, 5, 20),
});

const anyRecordsQuery = fc.record({
  ...common,
  fields: fc.uniqueArray(anyField, { minLength: 1, maxLength: 5 }),
  orderBy: maybe(orderOf(FIELDS)),
});

export const anyQuery = fc.oneof({ arbitrary: anyGroupsQuery, weight: 4 }, anyRanking, {
  arbitrary: anyRecordsQuery,
  weight: 2,
});
