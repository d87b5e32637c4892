import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';
import { bucketFields } from './file-names';

const credentials = z.discriminatedUnion('use', [
  z
    .strictObject({
      use: z.literal('key'),
      accessKeyId: z.string().min(1).describe('The key’s id.'),
      secretAccessKey: secret.describe('The key’s secret.'),
      sessionToken: secret.optional().describe('For a temporary key.'),
    })
    .meta({ title: 'Access key', description: 'A key that is given here.' }),
  z
    .strictObject({ use: z.literal('machine') })
    .meta({ title: 'The machine’s own', description: 'The worker’s AWS variables, profile or instance role.' }),
  z.strictObject({ use: z.literal('none') }).meta({ title: 'None', description: 'For a public bucket.' }),
]);

export const s3Connection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('s3'),
    ...bucketFields,
    region: z
      .string()
      .regex(/^[a-z0-9-]+$/, 'A region is like eu-west-1.')
      .default('us-east-1')
      .describe('The bucket’s region.'),
    endpoint: webUrl.optional().describe('For a server other than Amazon’s, such as SeaweedFS, MinIO or R2.'),
    credentials: credentials.describe('How to sign in. Nothing is looked for on the machine unless this says so.'),
  })
  .meta({ title: 'S3 bucket', description: 'A bucket on Amazon S3, or on any server that speaks its protocol.' });

export type S3Connection = z.infer<typeof s3Connection>;
