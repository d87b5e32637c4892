import { z } from 'zod';
import { certificate, connectionFields, connectionName, secret, sourceFields } from './common';

export const postgresConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('postgres'),
    host: z
      .string()
      .regex(/^(?:[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, 'Give only a name or an address, such as db.example.com.')
      .describe('The primary server itself. A pooler such as PgBouncer cannot pass on its log.'),
    port: z.int().min(1).max(65_535).default(5432).describe('The port that it listens on.'),
    database: z.string().min(1).describe('The database that holds the tables.'),
    user: z.string().min(1).describe('A role with REPLICATION, which may read the tables.'),
    password: secret.optional().describe('The role’s password.'),
    tls: z
      .enum(['verify', 'unverified', 'off'])
      .default('verify')
      .describe('verify: encrypt, and check the server’s certificate. unverified: only encrypt.'),
    ca: certificate.optional().describe('A private authority’s certificate, as PEM.'),
  })
  .meta({ title: 'Postgres', description: 'A database whose tables’ changes can be captured.' });

export const postgresSource = z
  .strictObject({
    ...sourceFields,
    type: z.literal('postgres'),
    connection: connectionName('postgres').describe('The database.'),
    table: z.string().min(1).describe('The table, as SQL would name it: orders, sales.orders or "Orders".'),
    omit: z
      .array(z.string().min(1))
      .optional()
      .describe('Columns to keep out of the events, such as a password’s hash.'),
    snapshot: z.boolean().default(true).describe('Begin with the rows that the table holds now.'),
    insertsOnly: z.boolean().default(false).describe('Take no updates or deletes. The table then needs no key.'),
    publication: z
      .string()
      .min(1)
      .optional()
      .describe('A publication that the table’s owner has made. Default: the source makes and drops its own.'),
    generation: z.int().min(1).default(1).describe('Raise this to start again, with a new slot and a new snapshot.'),
  })
  .meta({ title: 'Postgres table', description: 'A table’s rows, then each insert, update and delete, from the log.' });

export type PostgresConnection = z.infer<typeof postgresConnection>;
export type PostgresSource = z.infer<typeof postgresSource>;
