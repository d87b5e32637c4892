import fc from 'fast-check';
import {
  EXTREME,
  FIELDS,
  ODD,
  WORDS,
  ZONES,
  anyAmount,
  anyIso,
  anyTime,
  maybe,
  one,
  seldom,
  spell,
} from './any-record';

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
const plainMeasure = filtered(fc.oneof(one('COUNT(*)'), call(['SUM', 'AVG', 'MIN', 'MAX'], anyTerm)));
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
  by: one('word', 'region', 'units', 'due', '_id', 'tags', 'paid').map((name) => [name]),
  measures: fc.record({ a: plainMeasure }),
  orderBy: maybe(orderOf(['a', 'a', 'COUNT(*)']), 8),
  limit: one(1, 2, 5, 20),
});

/** So is a trend, if its range holds few enough buckets. */
const anyTrend = fc
  .record({
    timeZone: common.timeZone,
    where: seldom(anyCondition),
    start: anyTime,
    days: one(2, 40, 300),
    every: one('15m', '1h', '90m', '6h', '1d', '1d', '1w', '1mo'),
    by: one([], ['region'], ['paid'], ['units'], ['due']),
    measures: fc.record({ a: plainMeasure }),
  })
  .map(({ start, days, ...query }) => {
    const [from, to] = [-days, days].map((apart) => new Date(+start + apart * 43_200_000).toISOString());
    return { ...query, from, to };
  });

const anyRecordsQuery = fc.record({
  ...common,
  fields: fc.uniqueArray(anyField, { minLength: 1, maxLength: 5 }),
  orderBy: maybe(orderOf(FIELDS)),
});

export const anyQuery = fc.oneof({ arbitrary: anyGroupsQuery, weight: 4 }, anyRanking, anyTrend, {
  arbitrary: anyRecordsQuery,
  weight: 2,
});
