import { textOf, type Value } from '@/lib/records/value';
import type { Zone } from '@/lib/time/zone';
import type { Evaluate, FunctionSpec, FunctionTable, StaticType } from '../compiled';
import { A_TIME, toBoolean, toNumber, toTime, unfit, type Present } from '../convert';

interface Cast {
  type: StaticType;
  wanted: string;
  convert(value: Present, zone: Zone): Value | undefined;
}

const toDouble = (value: Present): number | undefined =>
  typeof value === 'boolean' || value instanceof Date ? Number(value) : toNumber(value);

const CASTS: Record<string, Cast> = {
  STRING: { type: 'text', wanted: 'text', convert: textOf },
  DOUBLE: { type: 'number', wanted: 'a number', convert: toDouble },
  INT: {
    type: 'number',
    wanted: 'a number below 2^53',
    convert(value) {
      const whole = Math.trunc(toDouble(value) ?? NaN) + 0;
      return Number.isSafeInteger(whole) ? whole : undefined;
    },
  },
  BOOLEAN: { type: 'boolean', wanted: 'true or false', convert: toBoolean },
  TIMESTAMP: {
    type: 'time',
    wanted: A_TIME,
    convert(value, zone) {
      const time = toTime(value, zone);
      return time === undefined ? undefined : new Date(time);
    },
  },
};

function castTo({ type, wanted, convert }: Cast, rejects: boolean): FunctionSpec {
  return {
    arity: [1, 1],
    compile([operand], compilation) {
      compilation.canReject ||= rejects && type !== 'text';
      const evaluate: Evaluate = (scope) => {
        const value = operand.evaluate(scope);
        if (value === null) return null;
        const result = convert(value, compilation.zone);
        if (result === undefined && rejects) throw unfit(operand, value, wanted);
        return result ?? null;
      };
      return { type, evaluate };
    },
  };
}

export const casts: FunctionTable = Object.fromEntries(
  Object.entries(CASTS).flatMap(([name, cast]) => [
    [`CAST ${name}`, castTo(cast, true)],
    [`TRY_CAST ${name}`, castTo(cast, false)],
  ]),
);
