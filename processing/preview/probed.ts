import { compileApp, type Installation } from '@/lib/apps/compile';
import type { Program } from '@/lib/apps/program';
import { type App, egressesOf } from '@/lib/definitions/app';
import { pathOf } from '@/lib/definitions/shape';
import type { Scope } from '@/lib/expressions/compiled';
import type { Fields } from '@/lib/records/value';

/** The step whose expression failed last, and what it was given. */
export interface Blame {
  step?: string;
  record?: Fields;
}

const PROBE = { dataset: '~probe' };

/**
 * An app that shows its insides. The ingress and each operation get one more egress, which gives all that they make, and
 * every egress's target is the path of the step that it shows. The engine itself is the one that runs on the server.
 */
export function compileProbed(app: App, installation: Installation, blame: Blame): Program {
  const probed: App = {
    ...app,
    ingress: { ...app.ingress, egresses: [...app.ingress.egresses, PROBE] },
    contexts: app.contexts.map((context) => ({
      ...context,
      operations: context.operations.map((operation) => ({ ...operation, egresses: [...operation.egresses, PROBE] })),
    })),
  };
  const program = compileApp(probed, installation);
  egressesOf(probed).forEach(({ egress, place }, index) => {
    program.egresses[index].target = pathOf(egress === PROBE ? place.slice(0, -2) : place);
  });

  watch(program.ingress, 'ingress', blame);
  for (const egress of program.egresses) watch(egress, egress.target, blame);
  program.contexts.forEach(({ key, operations }, c) => {
    watch(key, pathOf(['contexts', c]), blame);
    operations.forEach((operation, o) => watch(operation, pathOf(['contexts', c, 'operations', o]), blame));
  });
  return program;
}

/** The lists in a step's program that hold more of its own expressions. */
const INNER = ['aggregates', 'fields', 'enrich'];

function watch(part: object, step: string, blame: Blame): void {
  for (const [key, value] of Object.entries(part)) {
    if (INNER.includes(key)) for (const inner of value as object[]) watch(inner, step, blame);
    if (typeof value !== 'function') continue;
    const watched = (scope: Scope, ...rest: unknown[]): unknown => {
      try {
        return value(scope, ...rest);
      } catch (error) {
        Object.assign(blame, { step, record: scope.record });
        throw error;
      }
    };
    Object.assign(part, { [key]: watched });
  }
}
