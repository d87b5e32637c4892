'use server';

import { z } from 'zod';
import type { Opened } from '@/app/(shell)/_editor/kit';
import { kindSchema, readSubmission, type Submission, withTypedSecrets } from '@/app/(shell)/_editor/submission';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import type { EditPlan, EditWay } from '@/lib/calls/apps';
import { getDefinitionById, listVersions, type StoredDefinition, type Version } from '@/lib/control/catalogue';
import { changeDefinitions, dependentsOn, foresee, lossOf, removeDefinition, sourceAt } from '@/lib/control/changes';
import { EDIT_WAYS, editableOf } from '@/lib/control/editing';
import { parseWith } from '@/lib/definitions/issues';
import type { Definition, Kind } from '@/lib/definitions/kinds';
import type { Dependent } from '@/lib/definitions/references';
import { retentionLoss } from '@/lib/definitions/retention';
import { host } from '@/lib/link';
import { type Issue, Problem, type ProblemDetails } from '@/lib/problem';

export interface Review {
  /** With its defaults, if it is sound in itself. It may still clash with another. */
  definition?: Definition;
  issues: Issue[];
  /** What saving it would leave without something. */
  dependents: Dependent[];
}

export async function reviewSource(submission: Submission): Promise<Review> {
  const caller = await requireCaller('edit');
  let definition: Definition | undefined;
  try {
    const loaded = readSubmission(submission, caller);
    definition = loaded.definition;
    const { dependents } = await foresee([loaded], caller, submission.origin?.revision ?? null);
    return { definition, issues: [], dependents };
  } catch (error) {
    const { errors, detail } = report(error);
    return { definition, issues: errors ?? [{ message: detail }], dependents: [] };
  }
}

/** What a person should know before a save. */
export interface Consequences {
  dependents: Dependent[];
  plan?: EditPlan;
  /** What would be deleted for good. */
  loss?: string;
}

export interface Consent {
  isConfirmed?: boolean;
  way?: EditWay;
}

export type Saved =
  | { name: string }
  | { consequences: Consequences }
  /** With the version that is stored now, unless it was deleted. */
  | { conflict: { detail: string; theirs?: Opened } }
  | { problem: ProblemDetails };

/** Saves at once if there is nothing to know, or if it has been confirmed. */
export async function saveSource(submission: Submission, { isConfirmed, way }: Consent): Promise<Saved> {
  const caller = await requireCaller('edit');
  const { kind, text, origin } = submission;
  const basedOn = origin?.revision ?? null;
  try {
    const loaded = readSubmission(submission, caller);
    const { definition } = loaded;
    const { replacements, dependents } = await foresee([loaded], caller, basedOn);
    const [{ previous, isChanged }] = replacements;
    if (!isConfirmed && isChanged) {
      const plan =
        previous && definition.kind === 'app' ? await host().worker.planEdit(previous.id, definition) : undefined;
      const loss = lossOf(replacements[0]) ?? retentionLoss(definition, previous?.definition);
      if (plan || loss || dependents.length > 0) return { consequences: { dependents, plan, loss } };
    }
    const options = { basedOn, way: parseWith(z.enum(EDIT_WAYS).optional(), way) };
    await withTypedSecrets(loaded, submission, caller, () => changeDefinitions(text, caller, options));
    return { name: definition.name };
  } catch (error) {
    const problem = report(error);
    if (problem.status !== 409 || !origin) return { problem };
    const stored = await getDefinitionById(kind, origin.id);
    if (stored?.revision === origin.revision) return { problem };
    return {
      conflict: {
        detail: problem.detail,
        theirs: stored && { text: stored.source, origin: editableOf(stored).origin },
      },
    };
  }
}

async function storedAs(kind: Kind, id: string): Promise<StoredDefinition> {
  const stored = await getDefinitionById(parseWith(kindSchema, kind), parseWith(z.string(), id));
  if (!stored) throw new Problem(404, `Someone has deleted this ${kind}.`);
  return stored;
}

export async function readVersions(kind: Kind, id: string): Promise<Version[]> {
  await requireCaller('edit');
  return listVersions((await storedAs(kind, id)).id);
}

export async function readVersion(kind: Kind, id: string, version: number): Promise<string> {
  await requireCaller('edit');
  return sourceAt(await storedAs(kind, id), parseWith(z.int32(), version));
}

export async function readDependents(kind: Kind, id: string): Promise<Dependent[]> {
  await requireCaller('edit');
  return dependentsOn(await storedAs(kind, id));
}

/** Gives the reason if it is refused. */
export async function deleteDefinition(kind: Kind, id: string, force: boolean): Promise<string | undefined> {
  const caller = await requireCaller('edit');
  try {
    await removeDefinition(await storedAs(kind, id), caller, force === true);
  } catch (error) {
    return report(error).detail;
  }
}
