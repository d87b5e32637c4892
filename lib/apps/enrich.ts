import type { z } from 'zod';
import type { Written } from '@/lib/connectors/ai';
import type { EnricherKind, StepSite } from '@/lib/connectors/kinds';
import type { Place } from '@/lib/definitions/app';
import { ENRICHERS, enricherOf, type EnrichStep } from '@/lib/definitions/enrich';
import type { Bindings } from '@/lib/expressions/compile';
import type { Evaluate } from '@/lib/expressions/compiled';
import { pathWriter, type Writer } from '@/lib/records/paths';
import { withWritten, type Compiler } from './compiler';
import type { EnrichProgram } from './program';
import { bare, isReserved } from './transformer';

/** Who wrote a text goes wherever the text does. */
function writerOfText(name: string): Writer {
  const [value, by, ref] = ['', '_by', '_ref'].map((ending) => pathWriter(name + ending));
  return (into, answer) => {
    const written = answer as Written | null;
    value(into, written?.value ?? null);
    by(into, written?.by ?? null);
    ref(into, written?.ref ?? null);
  };
}

/** Also gives the names that the steps after these can read. */
export function compileEnrich(
  compiler: Compiler,
  place: Place,
  label: string,
  steps: EnrichStep[] | undefined,
  outer: Bindings,
  where: Omit<StepSite, 'timeZone'> = {},
): { enrich: EnrichProgram[]; bindings: Bindings } {
  const site = { ...where, timeZone: compiler.compilation.zone.name };
  const isOfWindows = site.summary?.window !== undefined;
  const written = new Set<string>();
  const bindings = withWritten(outer, written);
  const enrich = (steps ?? []).map((step, position): EnrichProgram => {
    const [here, kind, name] = [[...place, 'enrich', position], enricherOf(step), bare(step.as)];
    if (isReserved(name)) compiler.report([...here, 'as'], `The name ${name} is reserved.`);
    const { compile } = ENRICHERS[kind] as EnricherKind<z.ZodType>;
    const ask: Evaluate = compile(step[kind], compiler.within([...here, kind], bindings), site);
    // A window is written about once it has closed.
    const question: Evaluate =
      step.ai && isOfWindows ? (scope) => (scope.record._status === 'open' ? null : ask(scope)) : ask;
    for (const ending of step.ai ? ['', '_by', '_ref'] : ['']) written.add((name + ending).split('.')[0]);
    const drops = { noAnswer: `${label}: no match for ${name}`, failed: `${label}: went on without ${name}` };
    return {
      step,
      question,
      environment: compiler.compilation,
      write: step.ai ? writerOfText(name) : pathWriter(name),
      drops,
    };
  });
  return { enrich, bindings };
}
