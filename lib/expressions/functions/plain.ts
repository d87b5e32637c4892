import type { Value } from '@/lib/records/value';
import type { Compilation, Compiled, Evaluate, FunctionSpec, StaticType } from '../compiled';
import { asNumber, asText, asTime, finite } from '../convert';
import { ExpressionError } from '../tree';

interface ParameterTypes {
  number: number;
  text: string;
  /** As the app's clocks show it, counted as if it were UTC. */
  wall: number;
}

type Arguments<Kinds extends (keyof ParameterTypes)[]> = { [Index in keyof Kinds]: ParameterTypes[Kinds[Index]] };

function parameter(kind: keyof ParameterTypes, operand: Compiled, compilation: Compilation): Evaluate {
  if (kind === 'number') return asNumber(operand, compilation);
  if (kind === 'text') return asText(operand);
  const time = asTime(operand, compilation);
  return (scope) => {
    const value = time(scope);
    return value === null ? null : compilation.zone.wall(value);
  };
}

/** A function that gives NULL if any argument is NULL, and otherwise gets its arguments as the types it names. */
export function plain<const Kinds extends (keyof ParameterTypes)[]>(
  kinds: Kinds,
  type: StaticType,
  body: (...args: Arguments<Kinds>) => Value,
  optional = 0,
): FunctionSpec {
  const call = body as (...args: Value[]) => Value;
  const tidy = (result: Value): Value => (typeof result === 'number' ? finite(result) : result);
  return {
    arity: [kinds.length - optional, kinds.length],
    compile(args, compilation) {
      const operands = args.map((operand, index) => parameter(kinds[index], operand, compilation));
      const [first, second] = operands;
      // Arithmetic is most of what runs, and needs no list of arguments.
      const ofTwo: Evaluate = (scope) => {
        const left = first(scope);
        const right = second(scope);
        return left === null || right === null ? null : tidy(call(left, right));
      };
      const ofAny: Evaluate = (scope) => {
        const values = operands.map((operand) => operand(scope));
        return values.includes(null) ? null : tidy(call(...values));
      };
      return { type, evaluate: operands.length === 2 ? ofTwo : ofAny };
    },
  };
}

/** For an argument that is prepared once, such as a pattern. What `prepare` throws is shown to the user. */
export function prepared<Result>(operand: Compiled, prepare: (text: string) => Result): Result {
  const value = operand.constant?.value;
  if (typeof value !== 'string') throw new ExpressionError(`${operand.text} must be fixed text, in 'single quotes'.`);
  try {
    return prepare(value);
  } catch (error) {
    throw new ExpressionError((error as Error).message);
  }
}

export function commonType(operands: Compiled[]): StaticType {
  const types = new Set(operands.filter((operand) => operand.constant?.value !== null).map((operand) => operand.type));
  return types.size === 1 ? [...types][0] : 'any';
}
