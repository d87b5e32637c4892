import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Zone } from '@/lib/time/zone';
import { compile, recordField } from './compile';
import { parseExpression } from './parse';
import { ExpressionError, ValueError } from './tree';

const record = {
  n: 7,
  zero: 0,
  price: '12.5',
  word: 'ask sales',
  code: '007',
  yes: true,
  nothing: null,
  big: '9007199254740993',
  order: { id: 17 },
  open: 2,
  end: 9,
  case: 'c1',
  timestamp: 1715961540,
  interval: 3,
  Größe: 4,
  'Unit Price': 2.5,
  'flat.key': 1,
  half: { 'flat.key': 2 },
  weather: [{ main: 'Rain' }, { main: 'Sun' }],
  placed: '2024-05-17 15:59:00',
  shipped: '2024-05-17T17:00:00+02:00',
  dollars: '$1',
};

function evaluate(text) {
  const compilation = { zone: Zone.named('Europe/London'), hash: (value) => `#${value}`, canReject: false };
  const value = compile(parseExpression(text), { field: recordField }, compilation).evaluate({ record, now: 0 });
  return value instanceof Date ? value.toISOString() : value;
}

const cases = {
  names: {
    'order.id': 17,
    'open + end': 11,
    case: 'c1',
    "case || '!'": 'c1!',
    'interval * 2': 6,
    Größe: 4,
    N: null,
    '`Unit Price` * "Unit Price"': 6.25,
    'flat.key + half.flat.key': 3,
    '`order.id`': 17,
    'weather[2].main': 'Sun',
    'weather[3].main': null,
    'word.length': null,
    toString: null,
    'order.constructor': null,
    'weather.length': null,
  },
  arithmetic: {
    '1 + 2 * 3 - -4': 11,
    '10 - 2 - 3': 5,
    'n / 2': 3.5,
    'n / zero': null,
    'n % 4': 3,
    '-n': -7,
    'price * 2': 25,
    'code + 1': 8,
    'n + nothing': null,
    'ROUND(2.5)': 3,
    'ROUND(-2.5)': -3,
    'ROUND(1.005, 2)': 1.01,
    'ROUND(1250, -2)': 1300,
    'FLOOR(-1.5)': -2,
    'CEIL(1.2)': 2,
    'ABS(-n)': 7,
    'POWER(2, 10)': 1024,
    'SQRT(-1)': null,
    'LN(zero)': null,
    'BIN(0.3, 0.1)': 0.3,
  },
  logic: {
    'nothing = 1': null,
    'nothing = 1 OR yes': true,
    'nothing = 1 AND FALSE': false,
    'NOT nothing = 1': null,
    'not n = 7 or n > 1 and n < 3': false,
    'nothing IS NULL AND n is not null': true,
    'yes IS NOT FALSE': true,
    "n IN (1, '7')": true,
    'n NOT IN (1, NULL)': null,
    'n BETWEEN 1 AND 7 AND yes': true,
    'n NOT BETWEEN 8 AND 9': true,
    "n = '7'": true,
    'word = 7': false,
    'code > 5 AND big > 5': true,
    'big < 10000000000000000': true,
    "IS_HOLIDAY('9999-12-31', 'IR')": null,
    'code = 7': false,
    'word != 7': true,
    "price > '9'": true,
    "n < 'A'": true,
    'big = 9007199254740993': true,
    'big = 9007199254740992': false,
    "yes = 'TRUE'": true,
    "CASE WHEN n > 9 THEN 'a' WHEN n > 5 THEN 'b' END": 'b',
    "CASE n WHEN 1 THEN 'a' ELSE end END": 9,
    'CASE WHEN nothing THEN 1 END': null,
    'IF(yes, 1, word * 2)': 1,
    'COALESCE(nothing, zero, 1)': 0,
    "NULLIF(n, '7')": null,
    'GREATEST(1, n, 3)': 7,
    'LEAST(n, nothing)': null,
    'CARDINALITY(weather)': 2,
  },
  text: {
    "'it''s ' || n": "it's 7",
    "CONCAT('a', nothing)": null,
    "UPPER('ü') || LOWER('A') || TRIM(' x ')": 'Üax',
    "SUBSTRING('a😀cd', 2, 2)": '😀c',
    "SUBSTRING('abcd' FROM -2)": 'cd',
    "REPLACE('a.b.c', '.', '$&')": 'a$&b$&c',
    "SPLIT_INDEX('a/b', '/', 1)": 'b',
    "SPLIT_INDEX('a/b', '/', 2)": null,
    "CHAR_LENGTH('a😀')": 2,
    "word LIKE 'a_k%s'": true,
    "word LIKE 'ASK%'": false,
    "n NOT LIKE 'C%'": true,
    "'a.c' LIKE 'a.'": false,
    "'aa' LIKE 'aa%a'": false,
    "'5%' LIKE '_!%' ESCAPE '!'": true,
    "'ask' LIKE SUBSTRING(word, 1, 1) || '%'": true,
    "REGEXP_EXTRACT(word, '(\\w+) (\\w+)', 2)": 'sales',
    "REGEXP_EXTRACT(word, '\\d')": null,
    "REGEXP_REPLACE(word, '(\\w+) (\\w+)', '$2 $1')": 'sales ask',
    "REGEXP_REPLACE(word, '(ask)', dollars)": '$1 sales',
    "MASK('Ann-1')": '***-*',
    "MASK('4111 1234', 4)": '**** 1234',
    'HASH(n)': '#7',
    'GEOHASH(57.64911, 10.40744, 11)': 'u4pruydqqvj',
  },
  casts: {
    'CAST(price AS INT)': 12,
    'CAST(n AS STRING)': '7',
    'TRY_CAST(word AS DOUBLE)': null,
    "cast('false' as boolean)": false,
    'CAST(timestamp AS TIMESTAMP)': '2024-05-17T15:59:00.000Z',
    'CAST(timestamp * 1000 AS TIMESTAMP)': '2024-05-17T15:59:00.000Z',
    'TRY_CAST(big AS INT)': null,
  },
  time: {
    'shipped - placed': 60_000,
    'shipped > placed': true,
    "timestamp > '2024-01-01'": true,
    "'😀' > '\uffef'": true,
    "placed + INTERVAL '1' DAY": '2024-05-18T14:59:00.000Z',
    "INTERVAL '21' SECOND": 21_000,
    "TIMESTAMP '2024-01-01' < placed": true,
    'HOUR(timestamp)': 16,
    'DAYOFWEEK(placed)': 6,
    'MONTH(placed) + YEAR(placed)': 2029,
    "IS_WEEKEND('2024-05-17T23:30:00Z')": true,
    "IS_HOLIDAY('2024-07-04', 'US')": true,
    "IS_HOLIDAY('2024-07-05', 'US')": false,
    "IS_HOLIDAY('2021-12-24', 'US')": true,
    "DATE_FORMAT(shipped, 'EEE d MMM yyyy, h:mm a XXX')": 'Fri 17 May 2024, 4:00 PM +01:00',
    "TO_TIMESTAMP('2-Jun-06', 'd-MMM-yy')": '2006-06-01T23:00:00.000Z',
    "TO_TIMESTAMP('17/05/2024 10:00 -0400', 'dd/MM/yyyy HH:mm Z')": '2024-05-17T14:00:00.000Z',
    "TO_TIMESTAMP(20240117, 'yyyyMMdd')": '2024-01-17T00:00:00.000Z',
    'NOW()': '1970-01-01T00:00:00.000Z',
  },
};

describe.each(Object.entries(cases))('%s', (_, table) => {
  test.each(Object.entries(table))('%s is %j', (text, expected) => expect(evaluate(text)).toEqual(expected));
});

test.each([
  ['word * 2', 'word is “ask sales”, which is not a number.'],
  ['word > 100', 'word is “ask sales”, which is not a number.'],
  ['CAST(word AS DOUBLE)', 'word is “ask sales”, which is not a number.'],
  ['n AND yes', 'n is “7”, which is not true or false.'],
  ['HOUR(word)', 'word is “ask sales”, which is not a time.'],
  ["TO_TIMESTAMP(placed, 'dd/MM/yyyy')", "which is not a time written as 'dd/MM/yyyy'"],
  ['placed + shipped', 'are both times'],
])('%s rejects the event', (text, reason) => {
  expect(() => evaluate(text)).toThrow(ValueError);
  expect(() => evaluate(text)).toThrow(reason);
});

test.each([
  ['', 'The expression is empty.'],
  ['n +', 'Expected a value after “+”.'],
  ['(n', 'Expected “)” after “n”.'],
  ['Unit Price', 'Unexpected “Price” at character 6.'],
  ["'open", 'is never closed'],
  ['n = AND', 'but found “AND”'],
  ['UPER(word)', 'There is no function UPER. Did you mean “UPPER”?'],
  ['ROUND()', 'ROUND takes 1 to 2 arguments, not 0.'],
  ["n * 'two'", "'two' is not a number."],
  ["TO_TIMESTAMP(placed, 'YYYY-MM-dd')", 'For a date, write yyyy.'],
  ['weather[0]', 'count from 1'],
  ["INTERVAL '1' MONTH", 'cannot be counted in “MONTH”'],
  ['CAST(n AS DUBLE)', 'Did you mean “DOUBLE”?'],
  ['SUM(n)', 'Aggregates go in'],
  ["REGEXP_EXTRACT(word, '(')", 'missing closing )'],
  ["IS_HOLIDAY(placed, 'XX')", 'No holidays are known for “XX”'],
  ["NOW() > 'last week'", "'last week' is not a time"],
  [`${'('.repeat(5000)}1${')'.repeat(5000)}`, 'nests at most'],
  [`n${'+n'.repeat(5000)}`, 'nests at most'],
])('wrong expression %#', (text, message) => {
  expect(() => evaluate(text)).toThrow(ExpressionError);
  expect(() => evaluate(text)).toThrow(message);
});

test('any run of tokens gives a value or one of our own errors', () => {
  const pieces =
    "n word placed weather nothing yes 1 2.5 'a' NULL ( ) , . [ ] + - * / || = < AND OR NOT IS IN LIKE BETWEEN CASE WHEN THEN ELSE END AS INT INTERVAL DAY CAST( IF( ROUND( COUNT( GREATEST( SUBSTRING( FILTER WHERE DISTINCT".split(
      ' ',
    );
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), (tokens) => {
    try {
      expect(evaluate(tokens.join(' '))).not.toBeUndefined();
    } catch (error) {
      if (!(error instanceof ExpressionError || error instanceof ValueError)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});
