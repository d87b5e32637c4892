import type { Operation, Place } from '@/lib/definitions/app';
import type { ExpressionText } from '@/lib/definitions/values';
import { recordField, type Bindings, type Bound } from '@/lib/expressions/compile';
import type { Compiled, Evaluate, StaticType } from '@/lib/expressions/compiled';
import { asTime } from '@/lib/expressions/convert';
import { parseExpression } from '@/lib/expressions/parse';
import { ExpressionError, findAll } from '@/lib/expressions/tree';
import { suggest } from '@/lib/nearest';
import { parseSpan } from '@/lib/time/units';
import { compileAggregate } from './aggregate';
import type { Compiler } from './compiler';
import type { AggregateProgram, OperationProgram } from './program';

export type Types = Map<string, StaticType>;

export const covers = (known: string, name: string): boolean =>
  name === known || name.startsWith(`${known}.`) || name.startsWith(`${known}[`);

/** Names in a summary. They are all known ahead, so a wrong one is an error and not NULL. */
export function summaryBindings(types: Types, advice: (name: string) => string = () => ''): Bindings {
  return {
    field(expr) {
      const names = [...types.keys()];
      if (names.some((known) => covers(known, expr.name))) return recordField(expr, types.get(expr.name));
      throw new ExpressionError(
        `The summary has no field “${expr.name}” here.${suggest(expr.name, names)}${advice(expr.text)}`,
      );
    },
  };
}

function namesIn(text: ExpressionText): string[] {
  try {
    return findAll(parseExpression(String(text)), 'field').map(({ name }) => name);
  } catch {
    // Compiling it says what is wrong.
    return [];
  }
}

/** Compiles the fields in order, and adds each to `types`. `_due` and `_overdue` come as soon as `due` has what it reads. */
export function compileFields(
  compiler: Compiler,
  place: Place,
  { fields: written, due, timeout }: Operation,
  types: Types,
  inAggregates: Bindings,
): Pick<OperationProgram, 'fields' | 'aggregates'> {
  const aggregates: AggregateProgram[] = [];
  const fields: OperationProgram['fields'] = [];

  function bindingsFor(field: string, known: Types): Bindings {
    const slot = ({ name, input, share }: Omit<AggregateProgram, 'field'>, type: StaticType): Bound => {
      const position = aggregates.push({ name, input, share, field }) - 1;
      return { type, evaluate: (scope) => scope.aggregates![position] };
    };
    return {
      ...summaryBindings(known, (name) =>
        name.startsWith('_') ? '' : ` To read an event’s field, put it in an aggregate, such as LAST(${name}).`,
      ),
      aggregate(expr) {
        // An aggregate's input is worked out at every event anyway, so whether it can fail does not count.
        const aggregate = compileAggregate(expr, inAggregates, { ...compiler.compilation });
        return slot(aggregate, aggregate.type);
      },
      summary: (expr) => slot({ name: 'LATEST', input: inAggregates.summary!(expr).evaluate, share: 0 }, 'any'),
    };
  }

  function add(name: string, { evaluate, type }: Pick<Compiled, 'evaluate' | 'type'>): void {
    fields.push({ name, evaluate });
    types.set(name, type);
  }

  function addDeadline(): void {
    const timeoutMs = timeout === undefined ? 0 : parseSpan(timeout)!.ms;
    // The status follows from the deadline, so the deadline cannot follow from it.
    const known = new Map([...types].filter(([name]) => name !== '_status' && name !== '_version'));
    const read: Evaluate<number | null> =
      due === undefined
        ? ({ record }) => Number(record._time) + timeoutMs
        : compiler.as([...place, 'due'], due, bindingsFor('_due', known), asTime);
    const evaluate: Evaluate = (scope) => {
      const time = read(scope);
      return time === null ? null : new Date(time);
    };
    add('_due', { type: 'time', evaluate });
    add('_overdue', {
      type: 'boolean',
      evaluate: ({ record: { _status, _end, _due } }) =>
        _status === 'timedOut' || (_end !== null && _due !== null && _end > _due),
    });
  }

  const entries = Object.entries(written);
  const dueReads = due === undefined ? [] : namesIn(due);
  const deadlineAt =
    due === undefined && timeout === undefined
      ? -1
      : entries.findLastIndex(([name]) => dueReads.some((read) => covers(name, read))) + 1;
  entries.forEach(([name, text], position) => {
    if (position === deadlineAt) addDeadline();
    add(name, compiler.expression([...place, 'fields', name], text, bindingsFor(name, types)));
  });
  if (deadlineAt === entries.length) addDeadline();
  return { fields, aggregates };
}
