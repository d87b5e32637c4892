import { z } from 'zod';
import { definitionName } from './names';

const SECRET_HELP =
  'A secret is not stored with a definition. Put it in an environment variable, and write { env: ITS_NAME }.';

const secret = z.strictObject(
  { env: z.string().regex(/^[A-Za-z_]\w*$/, SECRET_HELP) },
  { error: ({ code }) => (code === 'invalid_type' ? SECRET_HELP : undefined) },
);

const webUrl = z
  .url({ protocol: /^https?$/ })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Leave the password out of the address.');

const certificate = z.union([
  z.string().includes('BEGIN CERTIFICATE', 'Expected a certificate as PEM text, or { env: NAME }.'),
  secret,
]);

const tls = z.strictObject({
  ca: certificate.optional().describe('A private authority’s certificate, as PEM.'),
  cert: certificate.optional().describe('For mutual TLS: our certificate, as PEM.'),
  key: secret.optional().describe('For mutual TLS: our key, as PEM.'),
});

const sasl = z.discriminatedUnion('mechanism', [
  z.strictObject({
    mechanism: z.enum(['plain', 'scram-sha-256', 'scram-sha-512']),
    username: z.string(),
    password: secret,
  }),
  z
    .strictObject({
      mechanism: z.literal('oauthbearer'),
      token: secret.optional().describe('A fixed token.'),
      tokenUrl: webUrl.optional().describe('Where to get tokens, with the client credentials grant.'),
      clientId: z.string().optional(),
      clientSecret: secret.optional(),
      scope: z.string().optional(),
    })
    .refine(
      ({ token, tokenUrl, clientId, clientSecret }) => (token ? !tokenUrl : tokenUrl && clientId && clientSecret),
      'Give a token, or a tokenUrl with a clientId and a clientSecret.',
    ),
]);

export const connectionSchema = z
  .strictObject({
    kind: z.literal('connection'),
    name: definitionName,
    description: z.string().optional(),
    type: z.literal('kafka'),
    brokers: z.array(z.string().regex(/^[\w.-]+:\d{1,5}$/, 'A broker is host:port.')).min(1),
    tls: z.union([z.boolean(), tls], 'Expected true, or ca, cert and key.').optional(),
    sasl: sasl.optional(),
    compression: z
      .enum(['none', 'gzip', 'snappy', 'lz4'])
      .default('none')
      .describe('For what we write. All codecs are read.'),
    schemaRegistry: z
      .strictObject({ url: webUrl, username: z.string().optional(), password: secret.optional() })
      .optional(),
  })
  .meta({ title: 'Kafka connection', description: 'Another Kafka cluster, whose topics apps can read and write.' });

export type Connection = z.infer<typeof connectionSchema>;
export type Secret = z.infer<typeof secret>;
