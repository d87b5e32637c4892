import { textOf, type Value } from '@/lib/records/value';
import { parseTime } from '@/lib/time/parse';
import { areEqual, asTimes, compare, compareText } from '../compare';
import type { Compilation, Compiled, Evaluate, FunctionSpec, FunctionTable } from '../compiled';
import { A_TIME, asBoolean, asTime, toNumber, unfit, type Present } from '../convert';
import { commonType } from './plain';

/** `decisive` is the value that settles the matter: false for AND, true for OR. */
function connective(decisive: boolean): FunctionSpec {
  return {
    arity: [2, Infinity],
    compile(args, compilation) {
      const conditions = args.map((operand) => asBoolean(operand, compilation));
      const evaluate: Evaluate = (scope) => {
        let result: boolean | null = !decisive;
        for (const condition of conditions) {
          const value = condition(scope);
          if (value === decisive) return decisive;
          if (value === null) result = null;
        }
        return result;
      };
      return { type: 'boolean', evaluate };
    },
  };
}

function comparison(
  makeTest: (args: Compiled[], compilation: Compilation) => (a: Present, b: Present) => boolean,
): FunctionSpec {
  return {
    arity: [2, 2],
    compile(args, compilation) {
      // A mistyped date is found now, not at every event.
      args.forEach(
        (operand, index) => operand.constant && args[1 - index].type === 'time' && asTime(operand, compilation),
      );
      const [{ evaluate: left }, { evaluate: right }] = args;
      const test = makeTest(args, compilation);
      const evaluate: Evaluate = (scope) => {
        const a = left(scope);
        const b = right(scope);
        return a === null || b === null ? null : test(a, b);
      };
      return { type: 'boolean', evaluate };
    },
  };
}

/** A whole number past 2^53, which is kept as text. */
const isHuge = (value: Present): value is string =>
  typeof value === 'string' && value.length > 15 && /^-?[1-9]\d+$/.test(value);

/** Orders two values, or rejects the event. Against fixed text, a number serves as text, or as an epoch if that is a time. */
function orderer(left: Compiled, right: Compiled, compilation: Compilation): (a: Present, b: Present) => number {
  const againstText = [left, right].some(({ constant }) => typeof constant?.value === 'string');
  const againstTime = [left, right].some(
    ({ constant }) => typeof constant?.value === 'string' && parseTime(constant.value, compilation.zone) !== undefined,
  );
  compilation.canReject ||= commonType([left, right]) === 'any';
  return (a, b) => {
    if (isHuge(a) && isHuge(b)) return Number(BigInt(a) - BigInt(b));
    const order = compare(a, b, compilation.zone);
    if (!Number.isNaN(order)) return order;
    if (a instanceof Date) throw unfit(right, b, A_TIME);
    if (b instanceof Date) throw unfit(left, a, A_TIME);
    const asEpoch = againstTime ? asTimes(a, b, compilation.zone) : NaN;
    if (!Number.isNaN(asEpoch)) return asEpoch;
    if (againstText) return compareText(textOf(a), textOf(b));
    const loosely = (toNumber(a) ?? NaN) - (toNumber(b) ?? NaN);
    if (!Number.isNaN(loosely)) return loosely;
    throw typeof a === 'number' ? unfit(right, b, 'a number') : unfit(left, a, 'a number');
  };
}

function ordered(holds: (order: number) => boolean): FunctionSpec {
  return comparison(([left, right], compilation) => {
    const order = orderer(left, right, compilation);
    return (a, b) => holds(order(a, b));
  });
}

function extreme(sign: 1 | -1): FunctionSpec {
  return {
    arity: [1, Infinity],
    compile(args, compilation) {
      const orders = args.map((first) => args.map((second) => orderer(first, second, compilation)));
      const evaluate: Evaluate = (scope) => {
        const values = args.map((operand) => operand.evaluate(scope));
        if (values.includes(null)) return null;
        let best = 0;
        for (let index = 1; index < values.length; index++) {
          if (sign * orders[index][best](values[index]!, values[best]!) > 0) best = index;
        }
        return values[best];
      };
      return { type: commonType(args), evaluate };
    },
  };
}

/** Conditions and results in turn, then the result for when none holds. */
const choose: FunctionSpec['compile'] = (args, compilation) => {
  const isCondition = (index: number): boolean => index % 2 === 0 && index < args.length - 1;
  const steps = args.map((operand, index) => (isCondition(index) ? asBoolean(operand, compilation) : operand.evaluate));
  const evaluate: Evaluate = (scope) => {
    for (let index = 0; index < steps.length - 1; index += 2) {
      if (steps[index](scope) === true) return steps[index + 1](scope);
    }
    return steps[steps.length - 1](scope);
  };
  return { type: commonType(args.filter((_, index) => !isCondition(index))), evaluate };
};

function test(holds: (value: boolean | null) => Value): FunctionSpec {
  return {
    arity: [1, 1],
    compile([operand], compilation) {
      const condition = asBoolean(operand, compilation);
      return { type: 'boolean', evaluate: (scope) => holds(condition(scope)) };
    },
  };
}

export const logic: FunctionTable = {
  AND: connective(false),
  OR: connective(true),
  NOT: test((value) => (value === null ? null : !value)),
  'IS TRUE': test((value) => value === true),
  'IS NULL': {
    arity: [1, 1],
    compile: ([{ evaluate }]) => ({ type: 'boolean', evaluate: (scope) => evaluate(scope) === null }),
  },
  '=': comparison(
    (_, { zone }) =>
      (a, b) =>
        a === b || areEqual(a, b, zone),
  ),
  '<>': comparison(
    (_, { zone }) =>
      (a, b) =>
        a !== b && !areEqual(a, b, zone),
  ),
  '<': ordered((order) => order < 0),
  '<=': ordered((order) => order <= 0),
  '>': ordered((order) => order > 0),
  '>=': ordered((order) => order >= 0),
  IN: {
    arity: [2, Infinity],
    compile: ([subject, ...choices], { zone }) => ({
      type: 'boolean',
      evaluate(scope) {
        const value = subject.evaluate(scope);
        if (value === null) return null;
        let result: false | null = false;
        for (const choice of choices) {
          const other = choice.evaluate(scope);
          if (other === null) result = null;
          else if (areEqual(value, other, zone)) return true;
        }
        return result;
      },
    }),
  },
  CASE: { arity: [3, Infinity], compile: choose },
  IF: { arity: [3, 3], compile: choose },
  COALESCE: {
    arity: [1, Infinity],
    compile: (args) => ({
      type: commonType(args),
      evaluate(scope) {
        for (const operand of args) {
          const value = operand.evaluate(scope);
          if (value !== null) return value;
        }
        return null;
      },
    }),
  },
  NULLIF: {
    arity: [2, 2],
    compile: ([subject, unwanted], { zone }) => ({
      type: subject.type,
      evaluate(scope) {
        const [value, other] = [subject.evaluate(scope), unwanted.evaluate(scope)];
        return value !== null && other !== null && areEqual(value, other, zone) ? null : value;
      },
    }),
  },
  GREATEST: extreme(1),
  LEAST: extreme(-1),
  CARDINALITY: {
    arity: [1, 1],
    compile([operand], compilation) {
      compilation.canReject = true;
      const evaluate: Evaluate = (scope) => {
        const value = operand.evaluate(scope);
        if (value !== null && !Array.isArray(value)) throw unfit(operand, value, 'a list');
        return value?.length ?? null;
      };
      return { type: 'number', evaluate };
    },
  },
};
