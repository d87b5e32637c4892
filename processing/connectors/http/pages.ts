import { Readable } from 'node:stream';
import { escapeForUrl } from '@/lib/connectors/http-call';
import type { HttpSource } from '@/lib/connectors/http-source';
import { textOf, type Value } from '@/lib/records/value';
import { formatOfContentType } from '../../files/content-type';
import { readEvents } from '../../files/read-events';
import type { Answer } from './client';
import { parseJson, readJson } from './replies';

type Paging = NonNullable<HttpSource['paging']>;

/** Which page to ask for: a path, a token or a number, as the paging goes. */
export type PageMark = string | number;

const LISTS = /^(text\/(csv|tab-separated-values)|application\/(csv|(x-)?ndjson|jsonl))\b/i;

/** CSV and JSON Lines become a list. */
export async function readPage(answer: Answer, label: string): Promise<Value> {
  const type = answer.headers.get('content-type') ?? '';
  if (!LISTS.test(type) || answer.body.length === 0) return readJson(answer, label);
  const events: Value[] = [];
  for await (const { lines } of readEvents(Readable.from([answer.body]), formatOfContentType(type)))
    for (const line of lines) events.push(parseJson(line));
  return events;
}

export function pathOfPage(paging: Paging | undefined, path: string, mark: PageMark | undefined): string {
  const value = mark ?? (paging?.by === 'page' ? paging.first : undefined);
  if (!paging || value === undefined) return path;
  if (paging.by === 'link') return String(value);
  const [start, query] = path.split(/\?(.*)/s);
  const name = escapeForUrl(paging.parameter);
  const others = query?.split('&').filter((pair) => !pair.startsWith(`${name}=`)) ?? [];
  return `${start}?${[...others, `${name}=${escapeForUrl(String(value))}`].join('&')}`;
}

function nextInLinkHeader(headers: Headers): string | null {
  const links = [...(headers.get('link') ?? '').matchAll(/<([^>]*)>([^<]*)/g)];
  return links.find(([, , parameters]) => /;\s*rel="?([^";]* )?next\b/i.test(parameters))?.[1] ?? null;
}

/** `named` is what the paging's `next` gives, if it has one. */
export function markAfter(
  paging: Paging | undefined,
  mark: PageMark | undefined,
  page: { answer: Answer; events: number; named?: Value },
): PageMark | undefined {
  if (!paging) return undefined;
  if (paging.by === 'page') return page.events > 0 ? Number(mark ?? paging.first) + 1 : undefined;
  if (paging.by === 'offset') return page.events > 0 ? Number(mark ?? 0) + page.events : undefined;
  const named = page.named === undefined ? nextInLinkHeader(page.answer.headers) : page.named;
  if (named === null || named === '' || named === false) return undefined;
  const next = paging.by === 'link' ? page.answer.follow(textOf(named)) : textOf(named);
  return next === mark ? undefined : next;
}
