import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';
import { bucketFields } from './file-names';

const credentials = z.discriminatedUnion('use', [
  z
    .strictObject({ use: z.literal('key'), key: secret.describe('The text of a service account’s JSON key file.') })
    .meta({ title: 'Service account key', description: 'A key that is given here.' }),
  z
    .strictObject({ use: z.literal('machine') })
    .meta({ title: 'The machine’s own', description: 'The worker’s Application Default Credentials.' }),
  z.strictObject({ use: z.literal('none') }).meta({ title: 'None', description: 'For an emulator.' }),
]);

export const gcsConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('gcs'),
    ...bucketFields,
    endpoint: webUrl.optional().describe('For an emulator, or a private or regional endpoint.'),
    credentials: credentials.describe('How to sign in. Nothing is looked for on the machine unless this says so.'),
  })
  .refine(({ credentials: { use }, endpoint }) => use !== 'none' || endpoint, {
    path: ['endpoint'],
    error: 'With no credentials, give the emulator’s address.',
  })
  .meta({ title: 'Google Cloud Storage bucket', description: 'A bucket on Google Cloud Storage.' });

export type GcsConnection = z.infer<typeof gcsConnection>;
