import { z } from 'zod';
import type { Place } from '@/lib/definitions/app';
import { expression, spanText, type ExpressionText } from '@/lib/definitions/values';
import type { Evaluate } from '@/lib/expressions/compiled';
import { parseSpan } from '@/lib/time/units';
import { connectionName, sourceFields } from './common';
import { callFields, compileCall, type CallCompiler, type CallTemplate } from './http-call';
import { FOR_CHECKING, replyCompiler } from './http-reply';

const parameter = z.string().min(1);
const newestFirst = z
  .boolean()
  .optional()
  .describe('New events are on the first pages, so a poll can stop at a page with nothing new.');

const paging = z.discriminatedUnion('by', [
  z
    .strictObject({
      by: z.literal('link'),
      next: expression.optional().describe('The next page’s address, in the reply. Default: the Link header.'),
      newestFirst,
    })
    .meta({ title: 'By link', description: 'Each page gives the address of the next.' }),
  z
    .strictObject({
      by: z.literal('token'),
      next: expression.describe('The next page’s token, in the reply.'),
      parameter: parameter.describe('The query parameter that takes it.'),
      newestFirst,
    })
    .meta({ title: 'By token', description: 'Each page gives a token for the next.' }),
  z
    .strictObject({
      by: z.literal('page'),
      parameter: parameter.default('page').describe('The query parameter that takes the page’s number.'),
      first: z.int().min(0).default(1).describe('The number of the first page.'),
      newestFirst,
    })
    .meta({ title: 'By page number', description: 'Pages are counted until one is empty.' }),
  z
    .strictObject({
      by: z.literal('offset'),
      parameter: parameter.default('offset').describe('The query parameter that says how many events to skip.'),
      newestFirst,
    })
    .meta({ title: 'By offset', description: 'Events are counted until a page is empty.' }),
]);

const cursor = z
  .strictObject({
    greatest: expression.optional().describe('An expression over each event, such as its time. The greatest is kept.'),
    reply: expression.optional().describe('An expression over the reply, such as a token for what comes next.'),
    start: z.union([z.string(), z.number()]).optional().describe('Its value at the first poll. Default: NULL.'),
  })
  .refine((given) => (given.greatest === undefined) !== (given.reply === undefined), 'Give greatest or reply.')
  .meta({ exactlyOne: ['greatest', 'reply'] });

const fields = z.strictObject({
  ...sourceFields,
  type: z.literal('http'),
  connection: connectionName('http').describe('The service to poll.'),
  every: spanText
    .refine((text) => parseSpan(text)?.ms !== 0, 'Poll at most once a second.')
    .default('1m')
    .describe('The time between polls.'),
  method: z.enum(['GET', 'POST']).default('GET').describe('A call may be repeated, so it must change nothing.'),
  ...callFields,
  path: callFields.path.describe('Added to the connection’s address. Holes can read cursor and NOW().'),
  events: expression.optional().describe('Where the events are in the reply, such as data.items. Default: all of it.'),
  id: expression
    .optional()
    .describe('An event with an id that was seen before is left out. Default: leave out what the last poll had too.'),
  cursor: cursor.optional().describe('A value that one poll hands to the next, as {{ cursor }}.'),
  paging: paging.optional().describe('How to get the next page. Default: there is only one.'),
});

export type HttpSource = z.infer<typeof fields>;

export interface PollProgram {
  call: CallTemplate;
  /** These are over the reply. */
  events?: Evaluate;
  nextPage?: Evaluate;
  replyCursor?: Evaluate;
  /** These are over an event. */
  id?: Evaluate;
  eventCursor?: Evaluate;
}

export function compilePoll(source: HttpSource, compiler: CallCompiler): PollProgram {
  const optional = (place: Place, text: ExpressionText | undefined): Evaluate | undefined =>
    text === undefined ? undefined : compiler.expression(place, text);
  const { path, query, headers, body } = source;
  if (/\{\{[^}]*\bcursor\b/.test(JSON.stringify([path, query, headers, body])) !== Boolean(source.cursor))
    compiler.report(
      source.cursor ? ['cursor'] : [],
      source.cursor
        ? 'Nothing reads the cursor. Put it in the call, as in query: { since: "{{ cursor }}" }.'
        : 'The call reads {{ cursor }}, so say where that comes from, as in cursor: { greatest: updatedAt }.',
    );
  return {
    call: compileCall(source, compiler),
    events: optional(['events'], source.events),
    nextPage: optional(['paging', 'next'], source.paging && 'next' in source.paging ? source.paging.next : undefined),
    replyCursor: optional(['cursor', 'reply'], source.cursor?.reply),
    id: optional(['id'], source.id),
    eventCursor: optional(['cursor', 'greatest'], source.cursor?.greatest),
  };
}

export const httpSource = fields
  .superRefine((source, context) => {
    compilePoll(
      source,
      replyCompiler(FOR_CHECKING, (place, message) =>
        context.addIssue({ code: 'custom', path: [...place], message, input: source }),
      ),
    );
  })
  .meta({
    title: 'HTTP API',
    description: 'Polls a web service, such as a weather or stock feed.',
    featured: ['path', 'every', 'events', 'id'],
  });
