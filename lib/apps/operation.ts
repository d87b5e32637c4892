import type { Context, Operation, Place } from '@/lib/definitions/app';
import { recordField, type Bindings, type Bound } from '@/lib/expressions/compile';
import type { StaticType } from '@/lib/expressions/compiled';
import { ExpressionError, type ExprOf } from '@/lib/expressions/tree';
import { suggest } from '@/lib/nearest';
import { pathReader } from '@/lib/records/paths';
import { parseSpan } from '@/lib/time/units';
import { compileAggregate } from './aggregate';
import { eventBindings, type Compiler } from './compiler';
import { compileEgresses } from './egress';
import { RESERVED_EVENT_NAMES, SUMMARY_NAMES, type AggregateProgram, type OperationProgram } from './program';
import { compileWindow } from './window';

const OWN_TYPES: Record<string, StaticType> = { _id: 'text', _time: 'time', _end: 'time', _status: 'text' };

export function isReservedInSummary(name: string): boolean {
  return [...SUMMARY_NAMES, ...RESERVED_EVENT_NAMES, '_estimates'].includes(name);
}

const covers = (known: string, name: string): boolean =>
  name === known || name.startsWith(`${known}.`) || name.startsWith(`${known}[`);

/** Names in a summary. They are all known ahead, so a wrong one is an error and not NULL. */
function summaryBindings(types: Map<string, StaticType>, advice: (name: string) => string): Bindings {
  return {
    field(expr) {
      const names = [...types.keys()];
      if (names.some((known) => covers(known, expr.name))) return recordField(expr, types.get(expr.name));
      const hint = suggest(expr.name, names);
      throw new ExpressionError(`The summary has no field “${expr.name}” here.${hint}${advice(expr.text)}`);
    },
  };
}

function checkLifeCycle(compiler: Compiler, place: Place, operation: Operation): void {
  for (const key of ['start', 'complete', 'timeout'] as const) {
    if (operation.window && operation[key] !== undefined) {
      compiler.report([...place, key], `A window opens and closes by time, so it takes no ${key}.`);
    }
  }
  if (!operation.window && operation.start !== undefined && operation.complete === undefined) {
    compiler.report(
      [...place, 'start'],
      'start opens a new summary only after the last has ended, so it needs complete too.',
    );
  }
}

export function compileOperation(
  compiler: Compiler,
  place: Place,
  context: Context,
  operation: Operation,
  index: number,
): OperationProgram {
  checkLifeCycle(compiler, place, operation);
  const { compilation } = compiler;
  const keyNames = Object.keys(context.key);
  const allNames = [...keyNames, ...Object.keys(operation.fields), ...SUMMARY_NAMES];
  const types = new Map<string, StaticType>([
    ...keyNames.map((name) => [name, 'any'] as const),
    ...SUMMARY_NAMES.map((name) => [name, OWN_TYPES[name] ?? 'number'] as const),
  ]);

  const reads = { before: false, after: false };
  const readSummary =
    (when: keyof typeof reads) =>
    ({ field }: ExprOf<'summary'>): Bound => {
      if (!allNames.some((known) => covers(known, field))) {
        throw new ExpressionError(`The summary has no field “${field}”.${suggest(field, allNames)}`);
      }
      reads[when] = true;
      const read = pathReader(field.split('.'));
      return { type: 'any', evaluate: (scope) => (scope.summary ? read(scope.summary) : null) };
    };
  const before: Bindings = { ...eventBindings, summary: readSummary('before') };
  const selector = compiler.condition([...place, 'selector'], operation.selector, before);
  const start = compiler.condition([...place, 'start'], operation.start, before);
  const complete = compiler.condition([...place, 'complete'], operation.complete, {
    ...eventBindings,
    summary: readSummary('after'),
  });

  compilation.canReject = false;
  const aggregates: AggregateProgram[] = [];
  const fields = Object.entries(operation.fields).map(([field, text]) => {
    const here = [...place, 'fields', field];
    if (isReservedInSummary(field)) compiler.report(here, `The name ${field} is reserved.`);
    if (keyNames.includes(field))
      compiler.report(here, `“${field}” is a part of the key, so the summary has it already.`);
    const slot = (aggregate: Omit<AggregateProgram, 'field'>, type: StaticType): Bound => {
      const position =
        aggregates.push({ name: aggregate.name, input: aggregate.input, share: aggregate.share, field }) - 1;
      return { type, evaluate: (scope) => scope.aggregates![position] };
    };
    const { evaluate, type } = compiler.expression(here, text, {
      ...summaryBindings(types, (name) => ` To read an event’s field, put it in an aggregate, such as LAST(${name}).`),
      aggregate(expr) {
        // An aggregate's input is worked out at every event anyway, so whether it can fail does not count.
        const aggregate = compileAggregate(expr, before, { ...compilation });
        return slot(aggregate, aggregate.type);
      },
      summary: (expr) => slot({ name: 'LATEST', input: before.summary!(expr).evaluate, share: 0 }, 'any'),
    });
    types.set(field, type);
    return { name: field, evaluate };
  });
  const label = `${context.name}/${operation.name}`;
  const bindings = summaryBindings(new Map([...types, ['_estimates', 'any']]), () => '');
  const egresses = compileEgresses(compiler, operation.egresses, { place, label, sends: 'summaries', bindings });

  return {
    index,
    keyNames,
    selector,
    window:
      operation.window === undefined ? undefined : compileWindow(compiler, [...place, 'window'], operation.window),
    aggregates,
    fields,
    start,
    complete,
    timeoutMs: operation.timeout === undefined ? undefined : parseSpan(operation.timeout)!.ms,
    egresses,
    readsBefore: reads.before,
    readsAfter: reads.after,
    canReject: compilation.canReject,
    drops: { selector: `${label}: selector`, late: `${label}: late` },
  };
}
