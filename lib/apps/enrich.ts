import type { Place } from '@/lib/definitions/app';
import { ENRICHERS, enricherOf, type EnrichStep } from '@/lib/definitions/enrich';
import type { Bindings } from '@/lib/expressions/compile';
import { pathWriter } from '@/lib/records/paths';
import { withWritten, type Compiler } from './compiler';
import type { EnrichProgram } from './program';
import { bare, isReserved } from './transformer';

/** Also gives the names that the steps after these can read. */
export function compileEnrich(
  compiler: Compiler,
  place: Place,
  label: string,
  steps: EnrichStep[] | undefined,
  outer: Bindings,
): { enrich: EnrichProgram[]; bindings: Bindings } {
  const written = new Set<string>();
  const bindings = withWritten(outer, written);
  const enrich = (steps ?? []).map((step, position): EnrichProgram => {
    const [here, kind, name] = [[...place, 'enrich', position], enricherOf(step), bare(step.as)];
    if (isReserved(name)) compiler.report([...here, 'as'], `The name ${name} is reserved.`);
    const question = ENRICHERS[kind].compile(step[kind] as never, compiler.within([...here, kind], bindings));
    written.add(name.split('.')[0]);
    const drops = { noAnswer: `${label}: no match for ${name}`, failed: `${label}: went on without ${name}` };
    return { step, question, environment: compiler.compilation, write: pathWriter(name), drops };
  });
  return { enrich, bindings };
}
