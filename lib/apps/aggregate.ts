import { compile, type Bindings } from '@/lib/expressions/compile';
import type { Compilation, Compiled, Evaluate, StaticType } from '@/lib/expressions/compiled';
import { asBoolean, asNumber, asText } from '@/lib/expressions/convert';
import { shareOf, type ExprOf } from '@/lib/expressions/tree';
import type { AggregateProgram } from './program';

function inputOf(
  name: ExprOf<'aggregate'>['name'],
  args: Compiled[],
  compilation: Compilation,
): [Evaluate, StaticType] {
  const [subject] = args;
  switch (name) {
    case 'COUNT':
      return [subject.evaluate, 'number'];
    case 'COUNT_DISTINCT':
      return [asText(subject), 'number'];
    case 'FIRST':
    case 'LAST':
      return [subject.evaluate, subject.type];
    case 'MIN':
    case 'MAX':
      return [subject.evaluate, subject.type === 'text' ? 'any' : subject.type];
    case 'DURATION': {
      const [started, ended] = args.map((condition) => asBoolean(condition, compilation));
      return [(scope) => (started(scope) ? 1 : 0) + (ended(scope) ? 2 : 0) || null, 'number'];
    }
    default:
      return [asNumber(subject, compilation), 'number'];
  }
}

export function compileAggregate(
  expr: ExprOf<'aggregate'>,
  bindings: Bindings,
  compilation: Compilation,
): Omit<AggregateProgram, 'field'> & { type: StaticType } {
  const args = expr.args.map((argument) => compile(argument, bindings, compilation));
  const [value, type] = inputOf(expr.name, args, compilation);
  const filter = expr.filter && asBoolean(compile(expr.filter, bindings, compilation), compilation);
  return {
    name: expr.name,
    input: filter ? (scope) => (filter(scope) ? value(scope) : null) : value,
    share: expr.name === 'MEDIAN' || expr.name === 'PERCENTILE' ? shareOf(expr) : 0,
    type,
  };
}
