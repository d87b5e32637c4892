import type { Egress, Place } from '@/lib/definitions/app';
import type { Bindings } from '@/lib/expressions/compile';
import type { Compiler } from './compiler';
import type { EgressProgram } from './program';
import { compileTransformer } from './transformer';

export interface EgressSite {
  place: Place;
  /** Such as `ingress` or `order/progress`, to name its counts by. */
  label: string;
  sends: 'events' | 'summaries';
  bindings: Bindings;
}

export function compileEgresses(
  compiler: Compiler,
  egresses: Egress[],
  { place, label, sends, bindings }: EgressSite,
): EgressProgram[] {
  return egresses.map(({ dataset, topic, selector, transformer, once = false }, position) => {
    const here = [...place, 'egresses', position];
    const [type, target] = dataset ? (['dataset', dataset] as const) : (['topic', topic!] as const);
    if (once && sends === 'events')
      compiler.report([...here, 'once'], 'once is for summaries. Each event is sent once anyway.');
    if (once && sends === 'summaries' && dataset) {
      compiler.report(
        [...here, 'once'],
        'A dataset holds the latest version of each summary, so once does not apply to it.',
      );
    }
    const alwaysKept = sends === 'events' ? ['_id', '_time'] : ['_id', '_time', '_version'];
    const name = `${label} → ${type} ${target}`;
    const program: EgressProgram = {
      index: compiler.egresses.length,
      type,
      target,
      selector: compiler.condition([...here, 'selector'], selector, bindings),
      transform:
        transformer && compileTransformer(compiler, [...here, 'transformer'], transformer, bindings, alwaysKept),
      unnests: transformer?.unnest !== undefined,
      once,
      drops: { selector: `${name}: selector`, unnest: `${name}: empty list`, failed: `${name}: failed` },
    };
    compiler.egresses.push(program);
    return program;
  });
}
