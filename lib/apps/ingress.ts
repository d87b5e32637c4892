import { unwrapDebezium } from '@/lib/connectors/debezium';
import type { App } from '@/lib/definitions/app';
import { recordField, type Bindings } from '@/lib/expressions/compile';
import type { Evaluate } from '@/lib/expressions/compiled';
import { asText, asTime } from '@/lib/expressions/convert';
import { ValueError } from '@/lib/expressions/tree';
import { eventBindings, type Compiler } from './compiler';
import { compileEgresses } from './egress';
import { compileEnrich } from './enrich';
import type { IngressProgram } from './program';
import { compileTransformer } from './transformer';

/** Until the ingress has given an event its `_id` and `_time`, those names read its own, as in another app's output. */
function arrivingBindings(time?: Evaluate<number>): Bindings {
  return {
    field(expr) {
      if (expr.name !== '_id' && expr.name !== '_time') return eventBindings.field(expr);
      const own = recordField({ path: [`_${expr.name}`] });
      if (expr.name === '_id' || !time) return own;
      return { type: 'any', evaluate: (scope) => own.evaluate(scope) ?? new Date(time(scope)) };
    },
  };
}

function compileTime(compiler: Compiler, text: App['ingress']['time']): Evaluate<number> {
  if (text === undefined) return (scope) => scope.now;
  const read = compiler.as(['ingress', 'time'], text, arrivingBindings(), asTime);
  return (scope) => {
    const time = read(scope);
    if (time === null) throw new ValueError(`The event has no time: ${text} is missing.`);
    return time;
  };
}

export function compileIngress(compiler: Compiler, ingress: App['ingress']): IngressProgram {
  const time = compileTime(compiler, ingress.time);
  const arriving = arrivingBindings(time);
  const { transformer } = ingress;
  const { enrich, bindings } = compileEnrich(compiler, ['ingress'], 'ingress', ingress.enrich, eventBindings);
  return {
    unwrap: ingress.unwrap && unwrapDebezium,
    selector: compiler.condition(['ingress', 'selector'], ingress.selector, arriving),
    time,
    id: ingress.id === undefined ? undefined : compiler.as(['ingress', 'id'], ingress.id, arriving, asText),
    enrich,
    transform:
      transformer && compileTransformer(compiler, ['ingress', 'transformer'], transformer, bindings, ['_id', '_time']),
    egresses: compileEgresses(compiler, ingress.egresses, {
      place: ['ingress'],
      label: 'ingress',
      sends: 'events',
      bindings: eventBindings,
    }),
  };
}
