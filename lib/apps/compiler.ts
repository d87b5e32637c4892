import type { Place } from '@/lib/definitions/app';
import type { Report } from '@/lib/definitions/kinds';
import type { ExpressionText } from '@/lib/definitions/values';
import { compile, constant, recordField, type Bindings } from '@/lib/expressions/compile';
import type { Compilation, Compiled, Environment } from '@/lib/expressions/compiled';
import { asBoolean } from '@/lib/expressions/convert';
import { parseExpression } from '@/lib/expressions/parse';
import { ExpressionError } from '@/lib/expressions/tree';
import { pathReader } from '@/lib/records/paths';
import { ENVELOPE_NAMES, type Condition, type EgressProgram } from './program';

/** What is shared while one app is compiled. A wrong expression is reported and stands as NULL, so all are found at once. */
export class Compiler {
  readonly compilation: Compilation;
  readonly egresses: EgressProgram[] = [];

  constructor(
    environment: Environment,
    readonly report: Report,
  ) {
    this.compilation = { ...environment, canReject: false };
  }

  expression(place: Place, text: ExpressionText, bindings: Bindings): Compiled {
    return this.as(place, text, bindings, (compiled) => compiled);
  }

  condition(place: Place, text: ExpressionText | undefined, bindings: Bindings): Condition | undefined {
    return text === undefined ? undefined : this.as(place, text, bindings, asBoolean);
  }

  as<Result>(
    place: Place,
    text: ExpressionText,
    bindings: Bindings,
    convert: (compiled: Compiled, compilation: Compilation) => Result,
  ): Result {
    try {
      return convert(compile(parseExpression(String(text)), bindings, this.compilation), this.compilation);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.report(place, error.message);
      return convert(constant(null, 'NULL'), this.compilation);
    }
  }
}

/** Names in a timeseries event. */
export const eventBindings: Bindings = {
  field(expr) {
    if (!ENVELOPE_NAMES.includes(String(expr.path[0])))
      return recordField(expr, expr.name === '_time' ? 'time' : 'any');
    const read = pathReader(expr.path);
    return { type: 'any', evaluate: (scope) => read(scope.envelope!) };
  },
};
