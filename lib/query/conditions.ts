import { toBoolean } from '@/lib/expressions/convert';
import { likeRuns } from '@/lib/expressions/like';
import { ExpressionError, type Expr, type ExprOf } from '@/lib/expressions/tree';
import type { FieldType } from '@/lib/link';
import { spelledNumber, textOf, type Value } from '@/lib/records/value';
import { parseTime } from '@/lib/time/parse';
import { ALWAYS, NEVER, type Comparison, type Field, type Numeric, type Test } from './plan-types';
import { column, holdsTimes, number, type Rows } from './rows';

const isEmpty = (test: Test, op: 'and' | 'or'): boolean => test.op === op && test.of.length === 0;

function connect(op: 'and' | 'or', tests: Test[]): Test {
  const settled = tests.find((test) => isEmpty(test, op === 'and' ? 'or' : 'and'));
  const of = tests.flatMap((test) => (test.op === op ? test.of : test));
  return settled ?? (of.length === 1 ? of[0] : { op, of });
}

export const and = (...tests: Test[]): Test => connect('and', tests);
export const or = (...tests: Test[]): Test => connect('or', tests);
export const not = (test: Test): Test =>
  isEmpty(test, 'and') ? NEVER : isEmpty(test, 'or') ? ALWAYS : { op: 'not', of: test };

export function has(field: Field, type?: FieldType): Test {
  return (type ? field.types.includes(type) : field.types.length > 0) ? { op: 'has', field, type } : NEVER;
}

export function compare(left: Numeric, comparison: Comparison, right: Numeric | number | undefined): Test {
  const other = typeof right === 'object' ? right : number(right ?? null);
  const isNull = [left, other].some((side) => side.op === 'constant' && side.value === null);
  return isNull ? NEVER : { op: 'compare', comparison, left, right: other };
}

export function isKnown(numeric: Numeric): Test {
  return numeric.op === 'column' ? has(numeric.field, numeric.type) : compare(numeric, '>=', -Number.MAX_VALUE);
}

const OPPOSITE = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

type Ordering = keyof typeof OPPOSITE;

/** The rows for which a condition is exactly `wanted`. Where it is NULL, it is neither true nor false. */
export function testOf(rows: Rows, expr: Expr, wanted = true): Test {
  const fixed = rows.constant(expr);
  if (fixed) {
    const truth = fixed.value === null ? null : toBoolean(fixed.value);
    if (truth === undefined) throw new ExpressionError(`${expr.text} is not a condition.`);
    return truth === wanted ? ALWAYS : NEVER;
  }
  if (expr.type === 'field') return equalsAny(rows, rows.field(expr), [wanted]);
  if (expr.type !== 'call') throw rows.refusal(expr);

  const { name, args } = expr;
  const holds = (test: Test): Test => (wanted ? test : not(test));
  switch (name) {
    case 'AND':
    case 'OR':
      return connect(
        (name === 'AND') === wanted ? 'and' : 'or',
        args.map((operand) => testOf(rows, operand, wanted)),
      );
    case 'NOT':
      return testOf(rows, args[0], !wanted);
    case 'IS TRUE':
      return holds(testOf(rows, args[0]));
    case 'IS NULL':
      return holds(not(isPresent(rows, args[0])));
    case '=':
    case '<>': {
      const [subject, other] = rows.constant(args[0]) ? args.toReversed() : args;
      return membership(rows, subject, [other], (name === '=') === wanted);
    }
    case 'IN':
      return membership(rows, args[0], args.slice(1), wanted);
    case '<':
    case '<=':
    case '>':
    case '>=': {
      const comparison = wanted ? name : OPPOSITE[name];
      return rows.constant(args[0])
        ? ordering(rows, args[1], MIRRORED[comparison], args[0])
        : ordering(rows, args[0], comparison, args[1]);
    }
    case 'LIKE':
      return like(rows, expr, wanted);
    default:
      throw rows.refusal(expr);
  }
}

const CONDITIONS = new Set(['AND', 'OR', 'NOT', 'IS TRUE', 'IS NULL', '=', '<>', 'IN', '<', '<=', '>', '>=', 'LIKE']);

export function isPresent(rows: Rows, expr: Expr): Test {
  const fixed = rows.constant(expr);
  if (fixed) return fixed.value === null ? NEVER : ALWAYS;
  if (expr.type === 'call' && CONDITIONS.has(expr.name)) return or(testOf(rows, expr), testOf(rows, expr, false));
  return expr.type === 'field' ? has(rows.field(expr)) : isKnown(rows.measured(expr).numeric);
}

/** Follows `areEqual`, which apps use. */
function equalsAny(rows: Rows, field: Field, values: NonNullable<Value>[]): Test {
  const texts: string[] = [];
  const tests = values.map((value) => {
    const truth = toBoolean(value);
    const asBoolean = compare(column(field, 'boolean'), '=', truth === undefined ? undefined : Number(truth));
    if (value instanceof Date) return compare(rows.timeOf(field), '=', value.getTime());
    if (typeof value === 'number') return or(compare(column(field, 'number'), '=', value), asBoolean);
    const text = textOf(value);
    if (typeof value === 'boolean') {
      texts.push(text, text.toUpperCase(), text[0].toUpperCase() + text.slice(1));
      return or(asBoolean, compare(column(field, 'number'), '=', Number(value)));
    }
    texts.push(text);
    const spelled = or(
      compare(column(field, 'number'), '=', spelledNumber(text)),
      compare(column(field, 'time'), '=', parseTime(text, rows.zone)),
    );
    return or(asBoolean, and(not(has(field, 'text')), spelled));
  });
  return or(
    texts.length > 0 && field.types.includes('text') ? { op: 'textIn', field, values: texts } : NEVER,
    ...tests,
  );
}

function membership(rows: Rows, subject: Expr, choices: Expr[], wanted: boolean): Test {
  const fixed = choices.map((choice) => rows.constant(choice));
  const values = fixed.flatMap((choice) => (choice && choice.value !== null ? [choice.value] : []));
  let [found, known] = [NEVER, NEVER];
  if (subject.type === 'field' && fixed.every(Boolean)) {
    const field = rows.field(subject);
    if (field.types.join() === 'time') for (const choice of choices) rows.time(choice);
    found = equalsAny(rows, field, values);
    if (values.length === choices.length) known = has(field);
  } else {
    const pairs = choices.map((choice) => asNumerics(rows, subject, choice));
    found = or(...pairs.map(([left, right]) => compare(left, '=', right)));
    known = and(...pairs.flat().map(isKnown));
  }
  return wanted ? found : and(known, not(found));
}

function asNumerics(rows: Rows, left: Expr, right: Expr): [Numeric, Numeric] {
  for (const side of rows.constant(right) ? [] : [left, right]) {
    const { types } = side.type === 'field' ? rows.field(side) : { types: [] as FieldType[] };
    if (types.length > 0 && !types.includes('number') && !types.includes('time')) {
      throw new ExpressionError(
        `${side.text} holds no numbers or times, so a query can compare it only with a constant. Compare it in the app’s transformer.`,
      );
    }
  }
  const first = rows.measured(left);
  const second = first.isTime ? undefined : rows.measured(right);
  return !second || second.isTime ? [rows.time(left), rows.time(right)] : [first.numeric, second.numeric];
}

/** Follows `compare`: by number or time where both sides spell one, and else as text. */
function ordering(rows: Rows, subject: Expr, comparison: Ordering, bound: Expr): Test {
  const text = rows.constant(bound)?.value;
  const field = subject.type === 'field' ? rows.field(subject) : undefined;
  if (!field || typeof text !== 'string' || (holdsTimes(field) && !field.types.includes('text'))) {
    const [left, right] = asNumerics(rows, subject, bound);
    return compare(left, comparison, right);
  }
  const asText = and(has(field), { op: 'textCompare', comparison, field, value: text });
  const type = spelledNumber(text) === undefined ? 'time' : 'number';
  const value = spelledNumber(text) ?? parseTime(text, rows.zone);
  if (value === undefined) return asText;
  const numeric = type === 'time' ? rows.timeOf(field) : column(field, type);
  return or(
    compare(numeric, comparison, value),
    field.types.join() === 'number' ? NEVER : and(not(isKnown(numeric)), asText),
  );
}

function like(rows: Rows, { args: [subject, ...rest], text }: ExprOf<'call'>, wanted: boolean): Test {
  const [pattern, escape] = rest.map((operand) => rows.constant(operand)?.value);
  if (subject.type !== 'field' || typeof pattern !== 'string') {
    throw new ExpressionError(
      `In a query, LIKE takes a field and fixed text, unlike ${text}. Set it as a field in the app’s transformer.`,
    );
  }
  const field = rows.field(subject);
  const matches: Test = { op: 'like', field, runs: likeRuns(pattern, typeof escape === 'string' ? escape : undefined) };
  return and(has(field), wanted ? matches : not(matches));
}
