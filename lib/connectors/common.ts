import { z } from 'zod';
import { definitionName, topicName } from '@/lib/definitions/names';

const SECRET_HELP =
  'A secret is not written in a definition. Store it under Settings, Secrets and write { secret: ITS_NAME }, or put it in an environment variable and write { env: ITS_NAME }.';

/** Whoever could name these in a connection could have the keys to the whole installation sent anywhere. */
const OWN_VARIABLE =
  /^(STREAMGAUGE_\w*|BETTER_AUTH_\w*|DATABASE_URL|PGPASSWORD|OPENSEARCH_(URL|USERNAME|PASSWORD)|KAFKA_(USERNAME|PASSWORD|TOKEN))$/i;

const variable = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, SECRET_HELP)
  .refine((name) => !OWN_VARIABLE.test(name), 'That is one of Streamgauge’s own variables. Use another name.');

export const secret = z
  .union(
    [
      z.strictObject({ secret: definitionName.describe('The name of a stored secret.') }),
      z.strictObject({ env: variable.describe('The name of an environment variable.') }),
    ],
    SECRET_HELP,
  )
  .meta({ role: 'secret' });

export const certificate = z.union([
  z
    .string()
    .includes('BEGIN CERTIFICATE', 'Expected a certificate as PEM text, or a secret.')
    .meta({ role: 'multiline' }),
  secret,
]);

export const webUrl = z
  .url({ protocol: /^https?$/ })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Leave the password out of the address.');

export type Secret = z.infer<typeof secret>;

export const secretName = (given: Secret): string => ('env' in given ? given.env : given.secret);

/** Every secret that a connection names, at any depth. */
export function secretsIn(value: unknown): Secret[] {
  if (typeof value !== 'object' || value === null) return [];
  return secret.safeParse(value).success ? [value as Secret] : Object.values(value).flatMap(secretsIn);
}

export const connectionFields = {
  kind: z.literal('connection'),
  name: definitionName,
  description: z.string().optional(),
};

export const sourceFields = {
  kind: z.literal('source'),
  name: definitionName,
  description: z.string().optional(),
  topic: topicName.meta({ role: 'topic' }).describe('The topic to fill.'),
};

/** The name of a connection. Its types are checked when the definition is saved, and narrow the form's choices. */
export const connectionName = (...types: string[]): z.ZodString => definitionName.meta({ role: 'connection', types });
