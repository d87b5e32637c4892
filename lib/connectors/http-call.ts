import { z } from 'zod';
import type { Place } from '@/lib/definitions/app';
import type { Evaluate, Scope } from '@/lib/expressions/compiled';
import { splitTemplate } from '@/lib/expressions/template';
import { ValueError } from '@/lib/expressions/tree';
import { textOf, type Value } from '@/lib/records/value';
import type { StepCompiler } from './kinds';

const OURS = /^(host|content-length|connection|transfer-encoding|keep-alive|upgrade|expect|te|trailer|webhook-.*)$/i;

export const headerName = z
  .string()
  .regex(/^[\w-]+$/, 'A header’s name holds letters, digits, “-” and “_”.')
  .refine((name) => !OURS.test(name), 'This header is set by Streamgauge.')
  .refine((name) => !/^(proxy-)?authorization$/i.test(name), 'Credentials go in the connection’s auth.');

export const headerText = z.string().regex(/^[ -~]*$/, 'A header holds one line of ASCII.');

export const template = z.string().meta({ role: 'template' });

/** What every templated call has. Only its method differs. */
export const callFields = {
  path: template.optional().describe('Added to the connection’s address, such as /customers/{{ customerId }}.'),
  query: z
    .record(z.string().min(1), z.union([template, z.number(), z.boolean()]).meta({ role: 'template' }))
    .optional()
    .describe('Parameters for the address, each a text with {{ }} holes.'),
  headers: z.record(headerName, template).optional().describe('Headers, each a text with {{ }} holes.'),
  body: z
    .string('Expected JSON as text. Put it in single quotes, or after a |.')
    .meta({ role: 'template', multiline: true })
    .optional()
    .describe('JSON with {{ }} holes. Inside quotes a hole gives text; outside them, a value of any type.'),
};

type CallSettings = z.infer<z.ZodObject<typeof callFields>>;
export type CallCompiler = Pick<StepCompiler, 'expression' | 'report'>;

/** A call with its holes filled and escaped. It is plain JSON, so it can be stored and compared. */
export type FilledCall = {
  /** Under the connection's address, with the query. */
  path: string;
  headers?: Record<string, string>;
  body?: Value;
};

export interface CallTemplate {
  fill: Evaluate<FilledCall>;
  /** The first hole of the path that is NULL or empty, or with `query`, of the query that is NULL. */
  gap(scope: Scope, parts: { query: boolean }): string | undefined;
}

interface Hole {
  text: string;
  evaluate: Evaluate;
  /** All the author's text that comes before it. */
  before: string;
}

interface Template {
  holes: Hole[];
  fill(write: (hole: Hole) => string): string;
}

function compileHoles(place: Place, text: string, compiler: CallCompiler): Template {
  const parts = splitTemplate(text);
  const own = parts.filter((_, position) => position % 2 === 0);
  if (own.some((part) => part.includes('{{'))) compiler.report(place, 'A {{ has no }} to close it.');
  const holes = own.slice(1).map((_, index) => ({
    text: parts[2 * index + 1].trim(),
    evaluate: compiler.expression(place, parts[2 * index + 1]),
    before: own.slice(0, index + 1).join(''),
  }));
  return { holes, fill: (write) => holes.reduce((all, hole, index) => all + write(hole) + own[index + 1], own[0]) };
}

const textIn = (value: Value): string => (value === null ? '' : textOf(value));

/** Half of a surrogate pair cannot be encoded. */
export const escapeForUrl = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, '\uFFFD'));

/** Whether a server could read a step up in it. Some decode a path first, and some cut each segment at a “;”. */
export function climbs(path: string): boolean {
  return /(^|[/\\]|%2f|%5c)(\.|%2e){1,2}($|[/\\;]|%2f|%5c|%3b)/i.test(path.split('?')[0]);
}

function compileBody(text: string, compiler: CallCompiler): Evaluate {
  const body = compileHoles(['body'], text, compiler);
  const quotes = (json: string): number => json.replace(/\\./gs, '').split('"').length - 1;
  const quoted = new Set(body.holes.filter(({ before }) => quotes(before) % 2 === 1));
  try {
    JSON.parse(body.fill((hole) => (quoted.has(hole) ? 'x' : 'null')));
  } catch {
    compiler.report(['body'], 'This is not JSON. Write it like {"city": {{ city }}, "note": "Order {{ id }}"}.');
  }
  const write = (hole: Hole, value: Value): string =>
    quoted.has(hole) ? JSON.stringify(textIn(value)).slice(1, -1) : JSON.stringify(value);
  return (scope) => JSON.parse(body.fill((hole) => write(hole, hole.evaluate(scope)))) as Value;
}

export function compileCall(settings: CallSettings & { method: string }, compiler: CallCompiler): CallTemplate {
  const named = (key: 'query' | 'headers'): [string, Template][] =>
    Object.entries(settings[key] ?? {}).map(([name, text]) => [
      name,
      compileHoles([key, name], String(text), compiler),
    ]);
  const path = compileHoles(['path'], settings.path ?? '', compiler);
  const [query, headers] = [named('query'), named('headers')];
  const body = settings.body === undefined ? undefined : compileBody(settings.body, compiler);

  const outline = path.fill(() => 'x');
  if (/^([a-z]+:)?\/\//i.test(outline) || climbs(outline) || outline.includes('#'))
    compiler.report(['path'], 'Write a path under the connection’s address, with no host, “..” or “#”.');
  for (const [name, header] of headers)
    if (!headerText.safeParse(header.fill(() => '')).success)
      compiler.report(['headers', name], 'A header holds one line of ASCII.');
  if (body && settings.method === 'GET') compiler.report(['body'], 'A GET has no body. Set method: POST.');

  const inSegments = path.holes.filter(({ before }) => !before.includes('?'));
  const inAddress = [path, ...query.map(([, value]) => value)].flatMap(({ holes }) => holes);
  return {
    gap: (scope, parts) =>
      (
        inSegments.find((hole) => textIn(hole.evaluate(scope)) === '') ??
        (parts.query ? inAddress.find((hole) => hole.evaluate(scope) === null) : undefined)
      )?.text,
    fill(scope) {
      const plain = (hole: Hole): string => textIn(hole.evaluate(scope));
      const start = path.fill((hole) => escapeForUrl(plain(hole)));
      if (climbs(start))
        throw new ValueError(`The path would be “${start.slice(0, 80)}”, which leads out of its place.`);
      const pairs = query
        .filter(([, { holes }]) => holes.every((hole) => hole.evaluate(scope) !== null))
        .map(([name, value]) => `${escapeForUrl(name)}=${escapeForUrl(value.fill(plain))}`);
      const inHeader = (hole: Hole): string => plain(hole).replace(/[^ -$&-~]+/g, escapeForUrl);
      return {
        path: pairs.length > 0 ? `${start}${start.includes('?') ? '&' : '?'}${pairs.join('&')}` : start,
        ...(headers.length > 0 && {
          headers: Object.fromEntries(headers.map(([name, value]) => [name, value.fill(inHeader)])),
        }),
        ...(body && { body: body(scope) }),
      };
    },
  };
}
