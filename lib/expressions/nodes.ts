import { limits } from '@/lib/limits';
import { suggest } from '@/lib/nearest';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '@/lib/time/units';
import { AGGREGATE_ARITY, ExpressionError, type AggregateName, type Expr } from './tree';

export function numberOf(text: string): Expr {
  const number = Number(text);
  if (!Number.isFinite(number)) throw new ExpressionError(`${text} is too large a number.`);
  // Events keep such numbers as text, so this is the spelling that equals theirs.
  const keepsDigits = /^-?\d+$/.test(text) && !Number.isSafeInteger(number);
  return { type: 'literal', value: keepsDigits ? text : number, text };
}

export function fieldOf(steps: (string | number)[], text: string): Expr {
  if (steps.some((step) => typeof step === 'number' && !(Number.isInteger(step) && step >= 1))) {
    throw new ExpressionError(`In ${text}: the places in a list count from 1.`);
  }
  const path = steps.flatMap<string | number>((step) => (typeof step === 'string' ? step.split('.') : step));
  if (path.length > limits.expressionDepthMax)
    throw new ExpressionError(`A name has at most ${limits.expressionDepthMax} parts.`);
  const name = path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
  return { type: 'field', name, path, text };
}

const INTERVAL_MS = new Map(Object.entries({ MILLISECOND: 1, SECOND, MINUTE, HOUR, DAY, WEEK }));

export function intervalOf(count: string, unit: string, text: string): Expr {
  const ms = INTERVAL_MS.get(unit.toUpperCase().replace(/S$/, ''));
  if (!ms)
    throw new ExpressionError(`An interval cannot be counted in “${unit}”.${suggest(unit, [...INTERVAL_MS.keys()])}`);
  if (!/^-?\d{1,15}(\.\d+)?$/.test(count)) throw new ExpressionError(`Write an interval as INTERVAL '21' SECOND.`);
  return { type: 'literal', value: Number(count) * ms, text };
}

const CAST_TYPES = ['STRING', 'INT', 'DOUBLE', 'BOOLEAN', 'TIMESTAMP'];
const CAST_ALIASES: Record<string, string> = { VARCHAR: 'STRING', INTEGER: 'INT', BIGINT: 'INT', FLOAT: 'DOUBLE' };

export function castOf(name: string, args: Expr[], target: string | undefined, text: string): Expr {
  if (!/^(TRY_)?CAST$/.test(name) || !target || args.length !== 1) {
    throw new ExpressionError('Write a cast as CAST(value AS DOUBLE) or TRY_CAST(value AS DOUBLE).');
  }
  const type = CAST_ALIASES[target.toUpperCase()] ?? target.toUpperCase();
  if (!CAST_TYPES.includes(type))
    throw new ExpressionError(`There is no type “${target}”.${suggest(type, CAST_TYPES)}`);
  return { type: 'call', name: `${name} ${type}`, args, text };
}

interface CallExtras {
  distinct: boolean;
  filter?: Expr;
  text: string;
}

export function aggregateOrCall(name: string, args: Expr[], { distinct, filter, text }: CallExtras): Expr {
  if (distinct && name !== 'COUNT') throw new ExpressionError('DISTINCT goes only with COUNT.');
  if (Object.hasOwn(AGGREGATE_ARITY, name)) {
    const arity = AGGREGATE_ARITY[name as AggregateName];
    if (args.length !== arity)
      throw new ExpressionError(`${name} takes ${arity === 1 ? 'one argument' : 'two arguments'}.`);
    return { type: 'aggregate', name: distinct ? 'COUNT_DISTINCT' : (name as AggregateName), args, filter, text };
  }
  if (filter) throw new ExpressionError(`FILTER goes only with an aggregate, and ${name} is not one.`);
  if (name !== 'SUMMARY') return { type: 'call', name, args, text };
  if (args.length !== 1 || args[0].type !== 'field') throw new ExpressionError('SUMMARY takes the name of a field.');
  return { type: 'summary', field: args[0].name, text };
}
