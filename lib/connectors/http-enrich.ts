import { z } from 'zod';
import { namedExpressions, spanText } from '@/lib/definitions/values';
import type { Evaluate } from '@/lib/expressions/compiled';
import { connectionName } from './common';
import { callFields, compileCall, type CallCompiler } from './http-call';
import { FOR_CHECKING, replyCompiler } from './http-reply';
import type { EnricherKind } from './kinds';

const schema = z
  .strictObject({
    connection: connectionName('http').describe('The service to ask.'),
    method: z.enum(['GET', 'POST']).default('GET').describe('A call may be repeated, so it must change nothing.'),
    ...callFields,
    fields: namedExpressions.optional().describe('What to take, each an expression over the reply. Default: all.'),
    cache: spanText.default('5m').describe('How long an answer serves for the same call. 0s keeps none.'),
  })
  .meta({
    title: 'HTTP call',
    description: 'Adds what a web service answers.',
    featured: ['connection', 'path', 'fields'],
  });

export type HttpEnrich = z.infer<typeof schema>;

/** Takes the chosen parts of a reply. */
export function compileFields({ fields }: HttpEnrich, compiler: CallCompiler): Evaluate | undefined {
  if (!fields) return undefined;
  const parts = Object.entries(fields).map(
    ([name, text]) => [name, compiler.expression(['fields', name], text)] as const,
  );
  return (scope) => Object.fromEntries(parts.map(([name, part]) => [name, part(scope)]));
}

export const http = {
  schema,
  compile(settings, compiler) {
    compileFields(settings, replyCompiler(FOR_CHECKING, compiler.report));
    const call = compileCall(settings, compiler);
    // With a part of its address missing, a call would ask about something else, such as all the customers.
    return (scope) => (call.gap(scope, { query: true }) === undefined ? call.fill(scope) : null);
  },
} satisfies EnricherKind<typeof schema>;
