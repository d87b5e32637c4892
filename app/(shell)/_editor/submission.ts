import { z } from 'zod';
import type { Caller } from '@/lib/control/access/rights';
import { permitChange } from '@/lib/control/changes';
import { deleteSecret, listSecrets, storeSecret } from '@/lib/control/secrets';
import { secretName, secretsIn } from '@/lib/connectors/common';
import { parseWith } from '@/lib/definitions/issues';
import { type Kind, schemas } from '@/lib/definitions/kinds';
import { type LoadedDefinition, loadDefinitions } from '@/lib/definitions/load';
import { Problem } from '@/lib/problem';

export const kindSchema = z.enum(Object.keys(schemas) as Kind[]);

const submissionSchema = z.object({
  kind: kindSchema,
  text: z.string(),
  origin: z.object({ id: z.string(), revision: z.string() }).optional(),
  /** Values that were typed for secrets, by name. */
  typed: z.array(z.tuple([z.string(), z.string()])).optional(),
});

/** What an editor holds. */
export type Submission = z.infer<typeof submissionSchema>;

/** Throws a 400 that lists what is wrong with the text. */
export function readSubmission(submission: Submission, caller: Caller): LoadedDefinition {
  const { kind, text } = parseWith(submissionSchema, submission);
  const [loaded, another] = loadDefinitions(text);
  if (another) throw Problem.of([another.issueAt([], `This page edits one ${kind}. Take out the second definition.`)]);
  if (loaded.definition.kind !== kind)
    throw Problem.of([loaded.issueAt(['kind'], `On this page the kind is ${kind}.`)]);
  permitChange(caller, loaded.definition);
  return loaded;
}

/**
 * Stores the typed secrets that a connection names for as long as `work` takes, and after that only those that a saved
 * connection names. One that exists is never replaced, so a test cannot disturb a connection that is in use.
 */
export async function withTypedSecrets<Result>(
  { definition }: LoadedDefinition,
  { typed = [] }: Submission,
  caller: Caller,
  work: () => Promise<Result>,
): Promise<Result> {
  if (definition.kind !== 'connection') return work();
  const named = secretsIn(definition).map(secretName);
  const existing = (await listSecrets()).map(({ name }) => name);
  const fresh = new Map(typed.filter(([name]) => named.includes(name) && !existing.includes(name)));
  try {
    for (const [name, value] of fresh) await storeSecret(name, value, caller);
    return await work();
  } finally {
    for (const { name, usedBy } of await listSecrets())
      if (fresh.has(name) && usedBy.length === 0) await deleteSecret(name, caller);
  }
}
