import type { Context, Operation, Place } from '@/lib/definitions/app';
import type { Bindings, Bound } from '@/lib/expressions/compile';
import { ExpressionError, type ExprOf } from '@/lib/expressions/tree';
import { suggest } from '@/lib/nearest';
import { pathReader } from '@/lib/records/paths';
import { parseSpan } from '@/lib/time/units';
import { eventBindings, type Compiler } from './compiler';
import { compileEgresses } from './egress';
import { RESERVED_EVENT_NAMES, type OperationProgram } from './program';
import { compileFields, covers, summaryBindings, type Types } from './summary-fields';
import { compileWindow } from './window';

const OF_EVERY_SUMMARY: Types = new Map([
  ['_id', 'text'],
  ['_time', 'time'],
  ['_end', 'time'],
  ['_status', 'text'],
  ['_events', 'number'],
  ['_version', 'number'],
]);
const OF_A_STAY = ['_stage', '_next'];
const OF_A_DEADLINE = ['_due', '_overdue'];

export function isReservedInSummary(name: string): boolean {
  return [...OF_EVERY_SUMMARY.keys(), ...OF_A_STAY, ...OF_A_DEADLINE, ...RESERVED_EVENT_NAMES, '_estimates'].includes(
    name,
  );
}

export const stageOf = ({ window }: Operation): Operation['due'] =>
  typeof window === 'object' ? window.stage : undefined;

function checkSettings(compiler: Compiler, place: Place, keyNames: string[], operation: Operation): void {
  const refuse = (key: keyof Operation, message: string): void =>
    void (operation[key] !== undefined && compiler.report([...place, key], message));
  if (stageOf(operation) !== undefined) {
    for (const key of ['start', 'complete', 'reopen'] as const)
      refuse(key, `A stay begins and ends with its stage, so it takes no ${key}.`);
  } else if (operation.window) {
    for (const key of ['start', 'complete', 'reopen', 'timeout', 'due'] as const)
      refuse(key, `A window opens and closes by time, so it takes no ${key}.`);
  } else if (operation.complete === undefined) {
    refuse('start', 'start opens a new summary only after the last has ended, so it needs complete too.');
    refuse('reopen', 'reopen undoes a completion, so it needs complete too.');
  }
  if (operation.timeout !== undefined) refuse('due', 'due is a timeout that is worked out, so use one or the other.');
  for (const name of Object.keys(operation.fields)) {
    if (isReservedInSummary(name)) compiler.report([...place, 'fields', name], `The name ${name} is reserved.`);
    if (keyNames.includes(name))
      compiler.report([...place, 'fields', name], `“${name}” is a part of the key, so the summary has it already.`);
  }
}

export function compileOperation(
  compiler: Compiler,
  place: Place,
  context: Context,
  operation: Operation,
  index: number,
): OperationProgram {
  const keyNames = Object.keys(context.key);
  checkSettings(compiler, place, keyNames, operation);
  const stageText = stageOf(operation);
  const untyped = [...keyNames, ...(stageText === undefined ? [] : OF_A_STAY)];
  const types: Types = new Map([...untyped.map((name) => [name, 'any'] as const), ...OF_EVERY_SUMMARY]);
  const allNames = [
    ...types.keys(),
    ...Object.keys(operation.fields),
    ...((operation.due ?? operation.timeout) === undefined ? [] : OF_A_DEADLINE),
  ];

  const reads = { before: false, after: false };
  const withSummary = (when: keyof typeof reads): Bindings => ({
    ...eventBindings,
    summary({ field }: ExprOf<'summary'>): Bound {
      if (!allNames.some((known) => covers(known, field)))
        throw new ExpressionError(`The summary has no field “${field}”.${suggest(field, allNames)}`);
      reads[when] = true;
      const read = pathReader(field.split('.'));
      return { type: 'any', evaluate: (scope) => (scope.summary ? read(scope.summary) : null) };
    },
  });
  const condition = (
    key: 'selector' | 'start' | 'complete' | 'reopen',
    when: keyof typeof reads,
  ): OperationProgram['selector'] => compiler.condition([...place, key], operation[key], withSummary(when));
  const conditions = {
    selector: condition('selector', 'before'),
    start: condition('start', 'before'),
    complete: condition('complete', 'after'),
    reopen: condition('reopen', 'after'),
  };
  const stage =
    stageText === undefined
      ? undefined
      : compiler.expression([...place, 'window', 'stage'], stageText, eventBindings).evaluate;

  compiler.compilation.canReject = false;
  const fields = compileFields(compiler, place, operation, types, withSummary('before'));
  const label = `${context.name}/${operation.name}`;
  const bindings = summaryBindings(new Map([...types, ['_estimates', 'any']]));
  const egresses = compileEgresses(compiler, operation.egresses, {
    place,
    label,
    sends: 'summaries',
    summary: { ...operation, keyNames },
    bindings,
  });

  return {
    index,
    label,
    keyNames,
    ...conditions,
    ...fields,
    stage,
    window:
      operation.window === undefined ? undefined : compileWindow(compiler, [...place, 'window'], operation.window),
    timeoutMs: operation.timeout === undefined ? undefined : parseSpan(operation.timeout)!.ms,
    hasDue: operation.due !== undefined,
    egresses,
    readsBefore: reads.before,
    readsAfter: reads.after,
    canReject: compiler.compilation.canReject,
    drops: { selector: `${label}: selector`, late: `${label}: late`, noStage: `${label}: before any stage` },
  };
}
