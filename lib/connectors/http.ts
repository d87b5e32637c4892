import { z } from 'zod';
import { spanText } from '@/lib/definitions/values';
import { limits } from '@/lib/limits';
import { MINUTE, parseSpan } from '@/lib/time/units';
import { connectionFields, secret, webUrl } from './common';
import { headerName, headerText } from './http-call';

export { httpSource } from './http-source';

const RATE = /^([1-9]\d*)\/(\d*[smhd])$/;

/** `60/m` is 60 calls in any minute, and `100/15m` is 100 in any quarter of an hour. */
export function parseRate(text: string): { calls: number; ms: number } | undefined {
  const [, calls, per = ''] = RATE.exec(text) ?? [];
  const ms = parseSpan(/^\d/.test(per) ? per : `1${per}`)?.ms;
  return ms ? { calls: Number(calls), ms } : undefined;
}

/** How hard a service may be pressed, by all that use its connection together. */
export const paceFields = (timeout: string) =>
  ({
    concurrency: z.int().min(1).max(limits.httpConcurrencyMax).default(4).describe('The most calls at one time.'),
    rate: z
      .string()
      .refine(parseRate, 'Write a number of calls and a time, such as 10/s, 60/m, 100/15m or 1000/d.')
      .optional()
      .describe('The most calls in a time, such as 10/s or 60/m. Default: no limit.'),
    timeout: spanText
      .refine((text) => {
        const ms = parseSpan(text)?.ms ?? 1;
        return ms > 0 && ms <= 5 * MINUTE;
      }, 'A time-out is from 1s to 5m.')
      .default(timeout)
      .describe('How long one call may take.'),
    retries: z.int().min(0).max(10).default(2).describe('How often to repeat a call that fails in passing.'),
  }) as const;

const auth = z.discriminatedUnion('type', [
  z
    .strictObject({ type: z.literal('bearer'), token: secret.describe('Sent as Authorization: Bearer.') })
    .meta({ title: 'Bearer token', description: 'A fixed token.' }),
  z
    .strictObject({
      type: z.literal('basic'),
      username: z
        .string()
        .regex(/^[^:]*$/, 'A user name holds no colon.')
        .describe('The user to sign in as.'),
      password: secret.describe('That user’s password.'),
    })
    .meta({ title: 'User name and password', description: 'HTTP Basic authentication.' }),
  z
    .strictObject({
      type: z.literal('header'),
      name: z
        .string()
        .regex(/^[\w-]+$/, 'A header’s name holds letters, digits, “-” and “_”.')
        .describe('The header, such as X-API-Key.'),
      value: secret.describe('Its whole value.'),
    })
    .meta({ title: 'Key in a header', description: 'A key in a header of your choice.' }),
  z
    .strictObject({
      type: z.literal('query'),
      name: z.string().min(1).describe('The parameter, such as apikey.'),
      value: secret.describe('The key.'),
    })
    .meta({ title: 'Key in the address', description: 'A key in a query parameter.' }),
  z
    .strictObject({
      type: z.literal('oauth'),
      tokenUrl: webUrl.meta({ title: 'Token address' }).describe('Where to get tokens.'),
      clientId: z.string().min(1).describe('The client’s id.'),
      clientSecret: secret.describe('The client’s secret.'),
      scope: z.string().optional().describe('The scopes to ask for, separated by spaces.'),
      audience: z.string().optional().describe('The API to ask for, where the issuer wants one.'),
      inBody: z.boolean().optional().describe('Send the id and secret as form fields, not as Basic authentication.'),
    })
    .meta({ title: 'OAuth client credentials', description: 'Tokens that are fetched and renewed as needed.' }),
]);

export const httpConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('http'),
    url: z
      .union([webUrl, secret], 'Expected an address such as https://api.example.com/v1, or a secret that holds one.')
      .meta({ title: 'Address' })
      .describe('The base address. Calls go only to it and to paths under it. If it holds a key, make it a secret.'),
    auth: auth.optional().meta({ title: 'Sign-in' }).describe('How to prove who is calling.'),
    headers: z.record(headerName, headerText).optional().describe('Sent with every call. Not for secrets.'),
    signingSecret: secret.optional().describe('Signs webhooks, as in Standard Webhooks: whsec_ and then Base64.'),
    testPath: z.string().optional().describe('A path that the test can GET, to prove that signing in works.'),
    ...paceFields('10s'),
  })
  .meta({
    title: 'HTTP API',
    description: 'A web service to poll, to ask about events, or to send webhooks to.',
    featured: ['auth'],
  });

export type HttpConnection = z.infer<typeof httpConnection>;
