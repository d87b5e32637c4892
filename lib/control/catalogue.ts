import { randomUUID } from 'node:crypto';
import { control, type Transaction } from '@/lib/control/connection';
import type { DefinitionVersion } from '@/lib/control/generated/sqlite/client';
import type { Definition, DefinitionOf, Kind } from '@/lib/definitions/kinds';
import { type LoadedDefinition, loadDefinitions } from '@/lib/definitions/load';
import { DEMO_PREFIX } from '@/lib/definitions/names';
import { checkTogether } from '@/lib/definitions/together';
import { Problem } from '@/lib/problem';

export interface StoredDefinition<D extends Definition = Definition> {
  /** Random, and new if the definition is deleted and made again. */
  id: string;
  definition: D;
  /** The YAML as it was written. */
  source: string;
  version: number;
}

export interface AppliedDefinition {
  kind: Kind;
  name: string;
  version: number;
  change: 'created' | 'updated' | 'unchanged';
}

/** Stores every definition in the text or none of them, and leaves the others alone. */
export async function applyDefinitions(
  text: string,
  author: string,
  { reserveDemoNames = false } = {},
): Promise<AppliedDefinition[]> {
  const incoming = loadDefinitions(text);
  return changeCatalogue(async (transaction) => {
    const stored = (await transaction.definitionVersion.findMany({ where: { latest: true } })).map(toStored);
    checkTogether(
      incoming,
      stored.map(({ definition }) => definition),
    );

    const applied: AppliedDefinition[] = [];
    for (const loaded of incoming) {
      const { kind, name } = loaded.definition;
      const previous = stored.find(({ definition }) => definition.kind === kind && definition.name === name);
      if (reserveDemoNames && !previous && name.startsWith(DEMO_PREFIX)) {
        const message = `Names that start with “${DEMO_PREFIX}” belong to the demo and are deleted with it. Choose another.`;
        throw Problem.of([loaded.issueAt(['name'], message)]);
      }
      applied.push(await storeVersion(transaction, loaded, previous, author));
    }
    return applied;
  });
}

/** In order of kind, then name. */
export async function listDefinitions<K extends Kind = Kind>(kind?: K): Promise<StoredDefinition<DefinitionOf<K>>[]> {
  const rows = await control().definitionVersion.findMany({
    where: { latest: true, kind },
    orderBy: [{ kind: 'asc' }, { name: 'asc' }],
  });
  return rows.map(toStored<DefinitionOf<K>>);
}

export async function getDefinition<K extends Kind>(
  kind: K,
  name: string,
): Promise<StoredDefinition<DefinitionOf<K>> | undefined> {
  const row = await control().definitionVersion.findFirst({ where: { latest: true, kind, name } });
  return row ? toStored<DefinitionOf<K>>(row) : undefined;
}

/** Deletes them with their histories, and returns how many there were. */
export function deleteDefinitions(keys: { kind: string; name: string }[]): Promise<number> {
  return changeCatalogue(async ({ definitionVersion }) => {
    const named = { OR: keys.map(({ kind, name }) => ({ kind, name })) };
    const found = await definitionVersion.count({ where: { ...named, latest: true } });
    await definitionVersion.deleteMany({ where: named });
    return found;
  });
}

/** One YAML file, which applies again with no change. The demo is left out, or its simulator would travel along. */
export async function exportDefinitions(): Promise<string> {
  const own = (await listDefinitions()).filter(({ definition }) => !definition.name.startsWith(DEMO_PREFIX));
  return own.map(({ source }) => `${source.trimEnd()}\n`).join('---\n');
}

/** Changes take turns, across processes too: two that are each sound could together make a circle. */
function changeCatalogue<T>(change: (transaction: Transaction) => Promise<T>): Promise<T> {
  return control().$transaction(async (transaction) => {
    // Writing first takes the lock, so what `change` reads stays true until it commits.
    const mark = { name: 'catalogue.changedAt', value: new Date().toISOString() };
    await transaction.setting.upsert({ where: { name: mark.name }, create: mark, update: mark });
    return change(transaction);
  });
}

async function storeVersion(
  { definitionVersion }: Transaction,
  { definition, source }: LoadedDefinition,
  previous: StoredDefinition | undefined,
  author: string,
): Promise<AppliedDefinition> {
  const { kind, name } = definition;
  const body = JSON.stringify(definition);
  if (previous && previous.source.trim() === source.trim() && JSON.stringify(previous.definition) === body) {
    return { kind, name, version: previous.version, change: 'unchanged' };
  }

  const version = (previous?.version ?? 0) + 1;
  await definitionVersion.updateMany({ where: { kind, name, latest: true }, data: { latest: false } });
  await definitionVersion.create({
    data: { definitionId: previous?.id ?? randomUUID(), kind, name, version, latest: true, source, body, author },
  });
  return { kind, name, version, change: previous ? 'updated' : 'created' };
}

function toStored<D extends Definition>(row: DefinitionVersion): StoredDefinition<D> {
  return { id: row.definitionId, definition: JSON.parse(row.body) as D, source: row.source, version: row.version };
}
