import { randomUUID } from 'node:crypto';
import { control, type Transaction } from '@/lib/control/connection';
import type { DefinitionVersion } from '@/lib/control/generated/sqlite/client';
import { readSetting } from '@/lib/control/settings';
import type { Definition, DefinitionOf, Kind } from '@/lib/definitions/kinds';
import { type LoadedDefinition, loadDefinitions } from '@/lib/definitions/load';
import { DEMO_PREFIX } from '@/lib/definitions/names';
import { checkTogether } from '@/lib/definitions/together';
import { Problem } from '@/lib/problem';

const CHANGED_AT = 'catalogue.changedAt';

export interface StoredDefinition<D extends Definition = Definition> {
  /** Random, and new if the definition is deleted and made again. */
  id: string;
  definition: D;
  /** The YAML as it was written. */
  source: string;
  version: number;
  /** Names this version of this definition, for `basedOn`. */
  revision: string;
  author: string;
}

export interface ApplyOptions {
  reserveDemoNames?: boolean;
  /**
   * For one definition: the revision that its editor began from, or null if it is meant to be new. A 409 if someone
   * else has saved, made or deleted it since. Under another name, the definition is renamed.
   */
  basedOn?: string | null;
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
  { reserveDemoNames = false, basedOn }: ApplyOptions = {},
): Promise<AppliedDefinition[]> {
  const incoming = loadDefinitions(text);
  return changeCatalogue(async (transaction) => {
    const stored = (await transaction.definitionVersion.findMany({ where: { latest: true } })).map(toStored);
    const edited = basedOn === undefined ? undefined : checkRevision(incoming, stored, basedOn);
    checkTogether(
      incoming,
      stored.filter((each) => each !== edited).map(({ definition }) => definition),
    );

    const applied: AppliedDefinition[] = [];
    for (const loaded of incoming) {
      const { kind, name } = loaded.definition;
      const previous = stored.find(({ definition }) => definition.kind === kind && definition.name === name);
      if (reserveDemoNames && !previous && name.startsWith(DEMO_PREFIX)) {
        const message = `Names that start with “${DEMO_PREFIX}” belong to the demo and are deleted with it. Choose another.`;
        throw Problem.of([loaded.issueAt(['name'], message)]);
      }
      if (edited && !previous) {
        await transaction.definitionVersion.updateMany({ where: { definitionId: edited.id }, data: { name } });
      }
      applied.push(await storeVersion(transaction, loaded, previous ?? edited, author));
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

async function findLatest<K extends Kind>(
  kind: K,
  which: { name: string } | { definitionId: string },
): Promise<StoredDefinition<DefinitionOf<K>> | undefined> {
  const row = await control().definitionVersion.findFirst({ where: { latest: true, kind, ...which } });
  return row ? toStored<DefinitionOf<K>>(row) : undefined;
}

export function getDefinition<K extends Kind>(
  kind: K,
  name: string,
): Promise<StoredDefinition<DefinitionOf<K>> | undefined> {
  return findLatest(kind, { name });
}

/** By an id, which unlike a name outlasts a rename and is never given to another. */
export function getDefinitionById<K extends Kind>(
  kind: K,
  definitionId: string,
): Promise<StoredDefinition<DefinitionOf<K>> | undefined> {
  return findLatest(kind, { definitionId });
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

/** Differs once any definition has changed, in any process. */
export function catalogueMark(): Promise<string | undefined> {
  return readSetting(CHANGED_AT);
}

/** Returns the definition that is being edited, if it is not new. */
function checkRevision(
  incoming: LoadedDefinition[],
  stored: StoredDefinition[],
  basedOn: string | null,
): StoredDefinition | undefined {
  if (incoming.length > 1) throw new Problem(400, 'A revision belongs to one definition, and this file has several.');
  const [{ definition, issueAt }] = incoming;
  const { kind, name } = definition;
  const ofKind = stored.filter((each) => each.definition.kind === kind);
  const edited = ofKind.find(({ id }) => basedOn?.startsWith(`${id}.`));
  if (basedOn !== null && !edited) throw new Problem(409, `Someone deleted this ${kind} while you were editing it.`);
  if (edited && edited.revision !== basedOn) {
    throw new Problem(
      409,
      `${edited.author} saved version ${edited.version} of this ${kind} while you were editing it.`,
    );
  }
  if (ofKind.some((each) => each !== edited && each.definition.name === name)) {
    const message = `Another ${kind} is named “${name}”.`;
    throw new Problem(409, message, [issueAt(['name'], message)]);
  }
  return edited;
}

/** Changes take turns, across processes too: two that are each sound could together make a circle. */
function changeCatalogue<T>(change: (transaction: Transaction) => Promise<T>): Promise<T> {
  return control().$transaction(async (transaction) => {
    // Writing first takes the lock, so what `change` reads stays true until it commits.
    const mark = { name: CHANGED_AT, value: new Date().toISOString() };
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
  const { definitionId: id, source, version, author } = row;
  return { id, definition: JSON.parse(row.body) as D, source, version, revision: `${id}.${version}`, author };
}
