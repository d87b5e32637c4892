import { z } from 'zod';
import { definitionName, topicName } from '@/lib/definitions/names';

const SECRET_HELP =
  'A secret is not stored with a definition. Put it in an environment variable, and write { env: ITS_NAME }.';

export const secret = z.strictObject(
  { env: z.string().regex(/^[A-Za-z_]\w*$/, SECRET_HELP) },
  { error: ({ code }) => (code === 'invalid_type' ? SECRET_HELP : undefined) },
);

export const webUrl = z
  .url({ protocol: /^https?$/ })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Leave the password out of the address.');

export type Secret = z.infer<typeof secret>;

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
