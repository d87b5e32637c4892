import { addressOf, type Place } from '@/lib/definitions/app';
import type { Egress } from '@/lib/definitions/egress';
import type { Bindings } from '@/lib/expressions/compile';
import { asText } from '@/lib/expressions/convert';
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

function checkSettings(compiler: Compiler, place: Place, egress: Egress, sends: EgressSite['sends']): void {
  const refuse = (key: keyof Egress, message: string): void => compiler.report([...place, key], message);
  if (egress.once && sends === 'events') refuse('once', 'once is for summaries. Each event is sent once anyway.');
  else if (egress.once && egress.dataset)
    refuse('once', 'A dataset holds the latest version of each summary, so once does not apply to it.');
  for (const key of ['connection', 'key', 'headers'] as const) {
    if (egress.dataset && egress[key] !== undefined) refuse(key, `${key} is for a topic.`);
  }
  if (egress.format && !egress.connection)
    refuse('format', 'format is for a topic on a connection. Our own topics hold JSON.');
  if (
    compiler.egresses.some(
      ({ target, format }) => egress.connection && target === addressOf(egress) && format !== (egress.format ?? 'json'),
    )
  ) {
    refuse('format', 'Another egress writes this topic in another format.');
  }
}

/** Reads the record before the egress's transformer, so a key need not be one of the fields that are sent. */
function compileEnvelope(
  compiler: Compiler,
  place: Place,
  { key, headers }: Egress,
  bindings: Bindings,
): EgressProgram['envelope'] {
  if (key === undefined && !headers) return undefined;
  const readKey = compiler.as([...place, 'key'], key ?? '_id', bindings, asText);
  const readers = Object.entries(headers ?? {}).map(([name, text]) => ({
    name,
    read: compiler.as([...place, 'headers', name], text, bindings, asText),
  }));
  return (scope) => {
    const present = readers.map(({ name, read }) => [name, read(scope)]).filter(([, value]) => value !== null);
    return { key: readKey(scope), headers: headers && (Object.fromEntries(present) as Record<string, string>) };
  };
}

export function compileEgresses(
  compiler: Compiler,
  egresses: Egress[],
  { place, label, sends, bindings }: EgressSite,
): EgressProgram[] {
  return egresses.map((egress, position) => {
    const here = [...place, 'egresses', position];
    checkSettings(compiler, here, egress, sends);
    const { dataset, selector, transformer, format = 'json', once = false } = egress;
    const [type, target] = dataset ? (['dataset', dataset] as const) : (['topic', addressOf(egress)!] as const);
    const alwaysKept = sends === 'events' ? ['_id', '_time'] : ['_id', '_time', '_version'];
    const name = `${label} → ${type} ${target}`;
    const program: EgressProgram = {
      index: compiler.egresses.length,
      type,
      target,
      selector: compiler.condition([...here, 'selector'], selector, bindings),
      transform:
        transformer && compileTransformer(compiler, [...here, 'transformer'], transformer, bindings, alwaysKept),
      envelope: compileEnvelope(compiler, here, egress, bindings),
      format,
      unnests: transformer?.unnest !== undefined,
      once,
      drops: { selector: `${name}: selector`, unnest: `${name}: empty list`, failed: `${name}: failed` },
    };
    compiler.egresses.push(program);
    return program;
  });
}
