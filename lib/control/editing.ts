import type { EditWay } from '@/lib/calls/apps';
import type { Caller } from '@/lib/control/access/rights';
import { getDefinitionById, type StoredDefinition } from '@/lib/control/catalogue';
import { changeDefinitions } from '@/lib/control/changes';
import type { Definition, Kind } from '@/lib/definitions/kinds';
import { loadDefinitions } from '@/lib/definitions/load';
import { readSource, rewriteSource } from '@/lib/definitions/rewrite';
import { checkTogether } from '@/lib/definitions/together';
import { type Issue, isProblem } from '@/lib/problem';

export const EDIT_WAYS = ['continue', 'rebuild', 'discardHistory'] as const satisfies EditWay[];

/** What a form edits: a definition as it was written, with no defaults filled in. */
export type Written = Record<string, unknown>;

/** The stored version that an edit began from. */
export interface Origin {
  id: string;
  revision: string;
}

export interface Editable {
  value: Written;
  origin: Origin;
}

export function editableOf({ id, revision, source }: StoredDefinition): Editable {
  return { value: readSource(source), origin: { id, revision } };
}

/** Checks a form's value as saving would, against the stored definitions. */
export function review(value: Written, stored: Definition[]): { definition?: Definition; issues: Issue[] } {
  try {
    const loaded = loadDefinitions(JSON.stringify(value));
    checkTogether(loaded, stored);
    return { definition: loaded[0].definition, issues: [] };
  } catch (error) {
    if (!isProblem(error)) throw error;
    const issues = error.details.errors ?? [{ message: error.message }];
    return { issues: issues.map(({ path, message }) => ({ path, message })) };
  }
}

/** Saves a form's value into the YAML that it came from, and returns its name. With no origin it must be new. */
export async function saveWritten(
  kind: Kind,
  value: Written,
  origin: Origin | undefined,
  caller: Caller,
): Promise<string> {
  const previous = origin && (await getDefinitionById(kind, origin.id));
  // Through JSON, which drops the keys that a form has cleared.
  const source = rewriteSource(previous?.source ?? '', JSON.parse(JSON.stringify({ ...value, kind })) as Written);
  return (await changeDefinitions(source, caller, { basedOn: origin?.revision ?? null })).definitions[0].name;
}
