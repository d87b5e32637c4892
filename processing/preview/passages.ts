import type { EgressProgram, Program } from '@/lib/apps/program';
import type { Outcome } from '@/lib/calls/preview';
import type { App } from '@/lib/definitions/app';
import type { Egress } from '@/lib/definitions/egress';
import { pathOf } from '@/lib/definitions/shape';
import type { ExpressionText } from '@/lib/definitions/values';
import type { Scope } from '@/lib/expressions/compiled';
import type { Fields } from '@/lib/records/value';
import { asSent, notMet, WHY_DROPPED } from './reasons';

/** What the engine did in one turn: with one sample, or at their end. */
export interface Turn {
  /** By step. */
  made: Map<string, Fields[]>;
  hasDropped(count: string): boolean;
  scopeOf(record: Fields): Scope;
}

export interface StepTurn {
  step: string;
  outcome: Outcome;
  reason?: string;
  by?: string;
  inputs: (Fields | string | null)[];
  outputs: Fields[];
}

function whyDropped(
  turn: Turn,
  drops: Record<string, string>,
  selector: ExpressionText | undefined,
  input: Fields,
): string | undefined {
  const cause = Object.keys(drops).find((name) => turn.hasDropped(drops[name]));
  return cause === 'selector' ? notMet(selector, input) : cause && WHY_DROPPED[cause];
}

function throughEgresses(turn: Turn, egresses: Egress[], programs: EgressProgram[], inputs: Fields[]): StepTurn[] {
  return egresses.flatMap(({ selector, once }, index): StepTurn[] => {
    const program = programs[index];
    const step = program.target;
    const outputs = (turn.made.get(step) ?? []).map((record) => asSent(program, record));
    if (outputs.length > 0) return [{ step, outcome: 'passed', inputs, outputs }];
    if (inputs.length === 0) return [];
    const dropped = whyDropped(turn, program.drops, selector, inputs[0]);
    const waits = program.rowKey
      ? 'Its key has a later row already.'
      : `Nothing is sent${once ? ': it has been sent once, or its window is still open' : ' until its window closes'}.`;
    return [{ step, outcome: dropped ? 'filtered' : 'held', reason: dropped ?? waits, inputs, outputs }];
  });
}

/** Follows the timeseries events of a turn through every step after the ingress. A step that nothing reached is left out. */
export function downstream(app: App, program: Program, turn: Turn): StepTurn[] {
  const events = turn.made.get('ingress') ?? [];
  const steps = throughEgresses(turn, app.ingress.egresses, program.ingress.egresses, events);

  app.contexts.forEach(({ key, operations }, c) => {
    const context = program.contexts[c];
    const keyed = events
      .map((event) => ({ event, parts: context.key.map((part) => part(turn.scopeOf(event))) }))
      .filter(({ parts }) => parts.length === 0 || parts.some((part) => part !== null));
    const keys = keyed.map(({ parts }) => Object.fromEntries(Object.keys(key).map((name, at) => [name, parts[at]])));
    const skip = keyed.length === 0 && { outcome: 'filtered' as const, reason: WHY_DROPPED.nullKey };
    if (events.length > 0)
      steps.push({ step: pathOf(['contexts', c]), outcome: 'passed', inputs: events, outputs: keys, ...skip });

    const inputs = keyed.map(({ event }) => event);
    operations.forEach(({ selector, egresses }, o) => {
      const step = pathOf(['contexts', c, 'operations', o]);
      const { drops, egresses: programs } = context.operations[o];
      const outputs = turn.made.get(step) ?? [];
      // Of several events from one list, some may be dropped and others taken in.
      const reason =
        inputs.length === 1 || (inputs.length > 1 && outputs.length === 0)
          ? whyDropped(turn, drops, selector, inputs[0])
          : undefined;
      if (inputs.length + outputs.length > 0)
        steps.push({ step, outcome: reason ? 'filtered' : 'passed', reason, inputs, outputs });
      steps.push(...throughEgresses(turn, egresses, programs, outputs));
    });
  });
  return steps;
}
