import type { FilledCall } from '@/lib/connectors/http-call';
import { replyScope } from '@/lib/connectors/http-reply';
import type { HttpSource, PollProgram } from '@/lib/connectors/http-source';
import { compare } from '@/lib/expressions/compare';
import { isFields, textOf, type Fields, type Value } from '@/lib/records/value';
import type { Zone } from '@/lib/time/zone';
import { shortHash } from '../../runtime/runs';
import type { HttpClient } from './client';
import { markAfter, pathOfPage, readPage, type PageMark } from './pages';
import type { Rows, Seen } from './seen';

/** Where a source stands. It is stored with each page's events, in one commit. */
export interface Position {
  /** Counts the polls that had events, from 1. */
  round: number;
  /** When the last whole poll began. Absent until there has been one. */
  polledAt?: number;
  cursor?: Value;
  /** What to send to hear that nothing has changed, and the call that this is about. */
  validators?: { of: string; headers: Record<string, string> };
  /** Set once `events` has been found in a reply. Some services leave out a list that is empty. */
  hasFound?: true;
  /** Set if a poll broke off, so that a page with nothing new does not show that the rest is known. */
  isBroken?: true;
  poll?: Poll;
}

/** A poll with pages to go. Its cursor and validators count only once it ends, or a failure would skip those pages. */
interface Poll extends Pick<Position, 'cursor' | 'validators'> {
  began: number;
  call: FilledCall;
  mark?: PageMark;
  pages: number;
  /** Of the last page that had events. */
  content?: string;
}

export interface Polling {
  source: HttpSource;
  program: PollProgram;
  client: HttpClient;
  seen: Seen;
  zone: Zone;
  signal: AbortSignal;
}

export interface Page {
  position: Position;
  events: Fields[];
  rows: Rows;
  warnings: string[];
  /** What a list holds when it is first read is the past. */
  isHistory: boolean;
}

function beginPoll({ source, program }: Polling, position: Position): Poll {
  const cursor = position.cursor ?? source.cursor?.start ?? null;
  const scope = { record: { cursor }, now: Date.now() };
  const gap = program.call.gap(scope, { query: false });
  if (gap !== undefined) throw new Error(`${gap} is empty, and the path needs it. Give the cursor a start.`);
  return { began: scope.now, call: program.call.fill(scope), cursor, pages: 0 };
}

function validatorsIn(headers: Headers): Record<string, string> {
  const [tag, modified] = [headers.get('etag'), headers.get('last-modified')];
  return tag ? { 'if-none-match': tag } : modified ? { 'if-modified-since': modified } : {};
}

function cursorAfter({ program, zone }: Polling, before: Value, reply: Value, events: Fields[], now: number): Value {
  let cursor = program.replyCursor?.(replyScope(reply, now)) ?? before;
  for (const record of program.eventCursor ? events : []) {
    const value = program.eventCursor!({ record, now });
    if (value !== null && (cursor === null || compare(value, cursor, zone) > 0)) cursor = value;
  }
  return cursor;
}

/** Reads the next page, of the poll under way or of a new one. It stores nothing. */
export async function nextPage(polling: Polling, position: Position): Promise<Page> {
  const { source, program, client, signal } = polling;
  const { paging, method } = source;
  const poll = position.poll ?? beginPoll(polling, position);
  const [isFirstPage, now, asked] = [poll.pages === 0, poll.began, shortHash(poll.call)];
  // If new events come last, an unchanged first page says nothing about them.
  const mayStopEarly = !paging || (paging.newestFirst && !position.isBroken);
  const isConditional = isFirstPage && mayStopEarly && method === 'GET' && position.validators?.of === asked;
  const headers = { ...poll.call.headers, ...(isConditional && position.validators!.headers) };
  const answer = await client.call(
    { ...poll.call, method, path: pathOfPage(paging, poll.call.path, poll.mark), headers },
    // Some services answer the page after the last with 404.
    { signal, expect: (status) => status === 304 || (status === 404 && typeof poll.mark === 'number') },
  );

  const reply = answer.status < 300 ? await readPage(answer, client.label) : null;
  const found = reply !== null && program.events ? program.events(replyScope(reply, now)) : reply;
  if (found === null && reply !== null && !position.hasFound) {
    const has = isFields(reply) ? `It has: ${Object.keys(reply).slice(0, 20).join(', ')}.` : 'Leave “events” out.';
    throw new Error(`The reply has no ${source.events}. ${has}`);
  }
  const events = (found === null ? [] : Array.isArray(found) ? found : [found]).map((value) =>
    isFields(value) ? value : { value },
  );
  const ids = events.map((record) => program.id?.({ record, now }) ?? null);
  // What follows a token is new, however like the last it looks.
  const salt = program.replyCursor ? textOf(position.cursor ?? '') : null;
  const { fresh, rows } = await polling.seen.findNew(events, ids, position.round, salt);

  const content = events.length > 0 ? shortHash(events) : poll.content;
  // A service that does not know the parameter gives the same page for ever.
  const isDone =
    reply === null || (events.length > 0 && (content === poll.content || (mayStopEarly && fresh.length === 0)));
  const named = program.nextPage?.(replyScope(reply, now));
  const mark = isDone ? undefined : markAfter(paging, poll.mark, { answer, events: events.length, named });
  const cursor = cursorAfter(polling, poll.cursor ?? null, reply, events, now);
  const validators =
    answer.status === 304
      ? position.validators
      : isFirstPage
        ? { of: asked, headers: validatorsIn(answer.headers) }
        : poll.validators;
  const hasFound = position.hasFound ?? (found === null ? undefined : true);
  return {
    events: fresh,
    rows,
    warnings:
      program.id && ids.includes(null) ? [`Some events have no ${source.id}, so they are told apart by content.`] : [],
    isHistory: position.polledAt === undefined && Array.isArray(found),
    position:
      mark === undefined
        ? { round: position.round + (content ? 1 : 0), polledAt: now, cursor, validators, hasFound }
        : { ...position, hasFound, poll: { ...poll, mark, pages: poll.pages + 1, content, cursor, validators } },
  };
}
