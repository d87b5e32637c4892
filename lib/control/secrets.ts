import { z } from 'zod';
import { secretsIn, type Secret } from '@/lib/connectors/common';
import { audit, type Actor } from '@/lib/control/audit';
import { listDefinitions } from '@/lib/control/catalogue';
import { control } from '@/lib/control/connection';
import { seal, unseal } from '@/lib/control/sealing';
import { parseWith } from '@/lib/definitions/issues';
import { definitionName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';

/** All that may be shown of a secret. */
export interface SecretInfo {
  name: string;
  author: string;
  updatedAt: Date;
  /** The connections that name it. */
  usedBy: string[];
  /** False if it was stored under a key that this machine does not have. */
  isReadable: boolean;
}

const given = z.object({
  name: definitionName,
  value: z.string('A secret is text.').min(1, 'A secret cannot be empty.').max(limits.secretLengthMax),
});

/** Adds or replaces. A line break at the end comes of pasting or of `echo`, and is dropped. */
export async function storeSecret(name: string, value: string, actor: Actor): Promise<void> {
  const text = parseWith(given, { name, value: value.replace(/\r?\n$/, '') }).value;
  const row = { sealed: await seal(name, text), author: actor.name };
  await control().storedSecret.upsert({ where: { name }, create: { name, ...row }, update: row });
  await audit(actor, 'secret.store', name);
}

export async function listSecrets(): Promise<SecretInfo[]> {
  const [rows, users] = await Promise.all([control().storedSecret.findMany({ orderBy: { name: 'asc' } }), findUsers()]);
  return Promise.all(
    rows.map(async ({ name, author, updatedAt, sealed }) => ({
      name,
      author,
      updatedAt,
      usedBy: users.get(name) ?? [],
      isReadable: (await unseal(name, sealed)) !== undefined,
    })),
  );
}

/** Those that connections name, and that nobody has stored. */
export async function missingSecrets(): Promise<Pick<SecretInfo, 'name' | 'usedBy'>[]> {
  const users = await findUsers();
  for (const { name } of await control().storedSecret.findMany({ select: { name: true } })) users.delete(name);
  return [...users].map(([name, usedBy]) => ({ name, usedBy }));
}

export async function deleteSecret(name: string, actor: Actor): Promise<void> {
  const users = (await findUsers()).get(name);
  if (users)
    throw new Problem(409, `The secret “${name}” is in use. First change these connections: ${users.join(', ')}.`);
  const { count } = await control().storedSecret.deleteMany({ where: { name } });
  if (count === 0) throw new Problem(404, `There is no secret “${name}”.`);
  await audit(actor, 'secret.delete', name);
}

/** Reads it afresh. Call this whenever signing in, and keep no copy, so that a changed secret needs no restart. */
export async function reveal(secret: Secret): Promise<string> {
  if ('env' in secret) {
    const value = process.env[secret.env];
    if (!value) throw new Problem(400, `It needs the environment variable ${secret.env}, which is not set.`);
    return value;
  }
  const name = secret.secret;
  const row = await control().storedSecret.findUnique({ where: { name } });
  if (!row) throw new Problem(400, `There is no secret “${name}”. An admin can store it under Settings, Secrets.`);
  const value = await unseal(name, row.sealed);
  if (value !== undefined) return value;
  throw new Problem(
    409,
    `The secret “${name}” was stored under a key that this machine does not have. Give every machine the same STREAMGAUGE_SECRET_KEY, or store the secret again.`,
  );
}

/** The names of the connections that use each stored secret. */
async function findUsers(): Promise<Map<string, string[]>> {
  const users = new Map<string, string[]>();
  for (const { definition } of await listDefinitions('connection'))
    for (const name of new Set(secretsIn(definition).flatMap((used) => ('secret' in used ? [used.secret] : []))))
      users.set(name, [...(users.get(name) ?? []), definition.name]);
  return users;
}
