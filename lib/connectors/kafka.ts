import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';

const certificate = z.union([
  z.string().includes('BEGIN CERTIFICATE', 'Expected a certificate as PEM text, or a secret.'),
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

export const kafkaConnection = z
  .strictObject({
    ...connectionFields,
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

export type KafkaConnection = z.infer<typeof kafkaConnection>;
