import { toBoolean } from '@/lib/expressions/convert';
import { likeRuns } from '@/lib/expressions/like';
import { ExpressionError, type Expr, type ExprOf } from '@/lib/expressions/tree';
import type { FieldType } from '@/lib/link';
import { equalsAny, isOrdered } from './comparisons';
import { ALWAYS, NEVER, type Field, type Numeric, type Test } from './plan-types';
import { and, compare, connect, has, isIn, isKnown, not, or } from './row-tests';
import type { Rows } from './rows';

const OPPOSITE = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

type Ordering = keyof typeof OPPOSITE;

/** `a = 1 OR a = 2` is `a IN (1, 2)`, which a store answers in one look however long it is. */
function asLists(rows: Rows, operands: Expr[]): Expr[] {
  const lists = new Map<string, ExprOf<'call'>>();
  return operands.flatMap((operand) => {
    if (operand.type !== 'call' || operand.name !== '=') return operand;
    const [subject, choice] = operand.args;
    if (subject.type !== 'field' || !rows.constant(choice)) return operand;
    const list = lists.get(subject.name);
    if (list) list.args.push(choice);
    else lists.set(subject.name, { ...operand, name: 'IN', args: [subject, choice] });
    return list ? [] : lists.get(subject.name)!;
  });
}

/** The rows for which a condition is exactly `wanted`. Where it is NULL, it is neither true nor false. */
export function testOf(rows: Rows, expr: Expr, wanted = true): Test {
  const fixed = rows.constant(expr);
  if (fixed) {
    const truth = fixed.value === null ? null : toBoolean(fixed.value);
    if (truth === undefined) throw new ExpressionError(`${expr.text} is not a condition.`);
    return truth === wanted ? ALWAYS : NEVER;
  }
  if (expr.type === 'field') return equalsAny(rows.field(expr), [wanted], rows.zone);
  if (expr.type !== 'call') throw rows.refusal(expr);

  const { name, args } = expr;
  const holds = (test: Test): Test => (wanted ? test : not(test));
  switch (name) {
    case 'AND':
    case 'OR':
      return connect(
        (name === 'AND') === wanted ? 'and' : 'or',
        (name === 'OR' ? asLists(rows, args) : args).map((operand) => testOf(rows, operand, wanted)),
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

function membership(rows: Rows, subject: Expr, choices: Expr[], wanted: boolean): Test {
  const fixed = choices.map((choice) => rows.constant(choice));
  const values = fixed.flatMap((choice) => (choice && choice.value !== null ? [choice.value] : []));
  let found: Test;
  let known = NEVER;
  if (subject.type === 'field' && fixed.every(Boolean)) {
    const field = rows.field(subject);
    checkTimes(rows, field, choices);
    found = equalsAny(field, values, rows.zone);
    if (values.length === choices.length) known = has(field);
  } else {
    const pairs = choices.map((choice) => asNumerics(rows, subject, choice));
    const [[left]] = pairs;
    const numbers = pairs.flatMap(([, right]) => (right.op === 'constant' ? [right.value ?? undefined] : []));
    const isList = numbers.length === pairs.length && pairs.every(([each]) => isSame(each, left));
    found = isList ? isIn(left, numbers) : or(...pairs.map(([each, right]) => compare(each, '=', right)));
    // A number or a time differs from any other value. Two values that are neither are not compared.
    const areComparable = isList ? [isKnown(left)] : pairs.map((pair) => or(...pair.map(isKnown)));
    known = and(...[subject, ...choices].map((side) => isPresent(rows, side)), ...areComparable);
  }
  return wanted ? found : and(known, not(found));
}

const isSame = (a: Numeric, b: Numeric): boolean => JSON.stringify(a) === JSON.stringify(b);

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

function ordering(rows: Rows, subject: Expr, comparison: Ordering, bound: Expr): Test {
  const fixed = rows.constant(bound);
  if (subject.type !== 'field' || !fixed) {
    const [left, right] = asNumerics(rows, subject, bound);
    return compare(left, comparison, right);
  }
  const field = rows.field(subject);
  checkTimes(rows, field, [bound]);
  return fixed.value === null ? NEVER : isOrdered(field, comparison, fixed.value, rows.zone);
}

/** A mistyped date is an error, and not a condition that nothing meets. */
function checkTimes(rows: Rows, { types }: Field, constants: Expr[]): void {
  if (types.join() === 'time') for (const constant of constants) rows.time(constant);
}

function like(rows: Rows, { args: [subject, ...rest], text }: ExprOf<'call'>, wanted: boolean): Test {
  const [pattern, escape] = rest.map((operand) => rows.constant(operand)?.value);
  if (subject.type !== 'field' || typeof pattern !== 'string') {
    throw new ExpressionError(
      `In a query, LIKE takes a field and fixed text, unlike ${text}. Set it as a field in the app’s transformer.`,
    );
  }
  const field = rows.field(subject);
  const matches: Test = {
    op: 'like',
    field,
    runs: likeRuns(pattern.toWellFormed(), typeof escape === 'string' ? escape : undefined),
  };
  return and(has(field), wanted ? matches : not(matches));
}
