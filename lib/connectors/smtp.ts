import { z } from 'zod';
import { limits } from '@/lib/limits';
import { certificate, connectionFields, secret } from './common';

/** One plain address. It leaves out the quotes, comments and routes by which one can be made to mean another. */
export const emailAddress = z
  .string()
  .max(254)
  .regex(/^\w[\w+'.=-]*@[a-z\d]([a-z\d.-]*[a-z\d])?$/i, 'Expected one address, such as ada@example.com.');

export const smtpConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('smtp'),
    host: z
      .string()
      .regex(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/i, 'Expected a host name, with no port.')
      .describe('The mail server.'),
    port: z.int().min(1).max(65_535).default(587).describe('Usually 587 or 465.'),
    tls: z
      .enum(['starttls', 'implicit', 'none'])
      .optional()
      .meta({
        title: 'Encryption',
        labels: { starttls: 'STARTTLS', implicit: 'From the start', none: 'Not encrypted' },
      })
      .describe('Default: from the start on port 465, and otherwise STARTTLS, without which nothing is sent.'),
    ca: certificate
      .optional()
      .meta({ title: 'Certificate authority' })
      .describe('A private authority’s certificate, as PEM.'),
    username: z.string().min(1).optional().describe('The user to sign in as.'),
    password: secret.optional().describe('That user’s password.'),
    from: emailAddress.describe('The sender’s address.'),
    fromName: z.string().default('Streamgauge').describe('The sender’s name.'),
    to: z
      .array(emailAddress)
      .min(1)
      .max(limits.emailRecipientsMax)
      .optional()
      .describe('Who gets the messages that name nobody.'),
    domains: z
      .array(z.string().regex(/^(\*|[a-z\d.-]+)$/i, 'Expected a domain such as example.com, or * for any.'))
      .min(1)
      .optional()
      .describe('Send only to these domains; * is any. Default: addresses from events must be in the sender’s domain.'),
  })
  .refine(({ username, password }) => !username === !password, 'Give both a username and a password, or neither.')
  .refine(({ tls, password }) => tls !== 'none' || !password, {
    path: ['tls'],
    error: 'A password is never sent unencrypted.',
  })
  .meta({ title: 'Email', description: 'A mail server, over SMTP.', featured: ['port', 'username', 'password', 'to'] });

export type SmtpConnection = z.infer<typeof smtpConnection>;
