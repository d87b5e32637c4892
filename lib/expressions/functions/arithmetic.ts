import { isOnCalendar, parseTime } from '@/lib/time/parse';
import type { Compilation, Compiled, Evaluate, FunctionSpec, FunctionTable } from '../compiled';
import { asNumber, finite, toNumber, unfit } from '../convert';
import { ValueError } from '../tree';
import { plain } from './plain';

function asNumberOrTime(operand: Compiled, compilation: Compilation): Evaluate<number | Date | null> {
  const { evaluate, type, constant } = operand;
  if (type === 'time') return evaluate as Evaluate<Date | null>;
  const isTime = typeof constant?.value === 'string' && parseTime(constant.value, compilation.zone) !== undefined;
  if (type === 'number' || type === 'boolean' || (constant && !isTime)) return asNumber(operand, compilation);
  compilation.canReject = true;
  return (scope) => {
    const value = evaluate(scope);
    if (typeof value === 'number' || value === null || value instanceof Date) return value;
    const time = typeof value === 'string' ? parseTime(value, compilation.zone) : undefined;
    const result = time === undefined ? toNumber(value) : new Date(time);
    if (result === undefined) throw unfit(operand, value, 'a number');
    return result;
  };
}

const dateOrNull = (time: number): Date | null => (isOnCalendar(time) ? new Date(time) : null);

/** Times take part too: a time less a time is milliseconds, and a time moves by milliseconds. */
function additive(sign: 1 | -1): FunctionSpec {
  return {
    arity: [2, 2],
    compile(args, compilation) {
      const [left, right] = args.map((operand) => asNumberOrTime(operand, compilation));
      const known = {
        'number number': 'number',
        'time number': 'time',
        'time time': sign < 0 ? 'number' : 'any',
      } as const;
      const type = known[`${args[0].type} ${args[1].type}` as keyof typeof known] ?? 'any';
      compilation.canReject ||= type === 'any';
      const evaluate: Evaluate = (scope) => {
        const a = left(scope);
        const b = right(scope);
        if (a === null || b === null) return null;
        if (typeof b === 'number')
          return typeof a === 'number' ? finite(a + sign * b) : dateOrNull(a.getTime() + sign * b);
        if (typeof a === 'number' && sign > 0) return dateOrNull(a + b.getTime());
        if (typeof a !== 'number' && sign < 0) return a.getTime() - b.getTime();
        throw new ValueError(
          sign > 0
            ? `${args[0].text} and ${args[1].text} are both times, which cannot be added.`
            : `${args[0].text} is the number ${a}, and the time ${args[1].text} cannot be taken from it.`,
        );
      };
      return { type, evaluate };
    },
  };
}

/** Halves go away from zero, and 1.005 counts as a half although its binary form is a little less. */
function round(value: number, digits = 0): number {
  const scale = 10 ** Math.abs(Math.trunc(digits));
  const scaled = digits < 0 ? Math.abs(value) / scale : Math.abs(value) * scale;
  if (scaled >= 2 ** 52) return value;
  const whole = Math.round(scaled < 1e13 ? scaled * (1 + 2 * Number.EPSILON) : scaled);
  return Math.sign(value) * (digits < 0 ? whole * scale : whole / scale) + 0;
}

const remainder = plain(['number', 'number'], 'number', (a, b) => a % b);
const ceiling = plain(['number'], 'number', Math.ceil);

export const arithmetic: FunctionTable = {
  '+': additive(1),
  '-': additive(-1),
  '*': plain(['number', 'number'], 'number', (a, b) => a * b),
  '/': plain(['number', 'number'], 'number', (a, b) => a / b),
  '%': remainder,
  MOD: remainder,
  NEGATE: plain(['number'], 'number', (a) => 0 - a),
  ROUND: plain(['number', 'number'], 'number', round, 1),
  FLOOR: plain(['number'], 'number', Math.floor),
  CEIL: ceiling,
  CEILING: ceiling,
  ABS: plain(['number'], 'number', Math.abs),
  POWER: plain(['number', 'number'], 'number', Math.pow),
  SQRT: plain(['number'], 'number', Math.sqrt),
  LN: plain(['number'], 'number', Math.log),
  BIN: plain(['number', 'number'], 'number', (value, width) => binStart(Math.floor(value / width + BIN_SLACK), width)),
};

/** Keeps 0.3 in the bin that starts at 0.3, although 0.3 / 0.1 is a little under 3. */
export const BIN_SLACK = 1e-9;

export function binStart(index: number, width: number): number {
  return Number((index * width).toPrecision(15));
}
