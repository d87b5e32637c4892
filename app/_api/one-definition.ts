import { readText } from '@/app/_api/body';
import type { DefinitionOf, Kind } from '@/lib/definitions/kinds';
import { loadDefinitions } from '@/lib/definitions/load';
import { Problem } from '@/lib/problem';

/** A body of YAML or JSON that holds one definition, which is checked and not stored. */
export async function readOneDefinition<K extends Kind>(request: Request, kind: K): Promise<DefinitionOf<K>> {
  const loaded = loadDefinitions(await readText(request));
  if (loaded.length !== 1 || loaded[0].definition.kind !== kind) throw new Problem(400, `Send one ${kind}.`);
  return loaded[0].definition as DefinitionOf<K>;
}
