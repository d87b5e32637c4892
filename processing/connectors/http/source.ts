import type { SourceTrial } from '@/lib/calls/connectors';
import type { HttpConnection } from '@/lib/connectors/http';
import { FOR_CHECKING, replyCompiler } from '@/lib/connectors/http-reply';
import { compilePoll, type HttpSource } from '@/lib/connectors/http-source';
import { limits } from '@/lib/limits';
import { textOf, type Fields } from '@/lib/records/value';
import { DAY, SECOND, parseSpan } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { isTooLarge } from '../../files/refusals';
import { shortHash } from '../../runtime/runs';
import { pause } from '../../wait';
import { Refused, type SourceJob } from '../connector';
import { Feed } from '../feed';
import { clientOf } from './connection';
import { CallFailed } from './failure';
import { nextPage, type Polling, type Position } from './poll';
import { Seen } from './seen';

interface Place {
  /** Of the settings that the position depends on. */
  settings: { call: string; list: string; cursor: string };
  position: Position;
}

/** Failures in a row. A source is started again after each, with the same signal. */
const failures = new WeakMap<AbortSignal, number>();

/** An event that no topic can take goes as its beginning, which apps list among their rejected events. */
function lineOf(event: Fields): string {
  const line = JSON.stringify(event);
  return isTooLarge(line) ? `Too large for a topic: ${line.slice(0, 1000)}` : line;
}

/** After an edit, what was seen stays seen. The cursor stays too, unless it now means something else. */
function resume(stored: Place | undefined, { description, every, cursor, ...call }: HttpSource): Place {
  const list = [call.connection, call.path, call.events, call.id, cursor];
  const settings = { call: shortHash(call), list: shortHash(list), cursor: shortHash(cursor ?? null) };
  if (!stored) return { settings, position: { round: 1 } };
  if (shortHash(stored.settings) === shortHash(settings)) return stored;
  const { round, polledAt, cursor: reached } = stored.position;
  const kept = stored.settings.cursor === settings.cursor ? reached : undefined;
  // It is polled at once. Another list begins with its own history.
  const isSameList = polledAt !== undefined && stored.settings.list === settings.list;
  return { settings, position: { round, polledAt: isSameList ? 0 : undefined, cursor: kept, isBroken: true } };
}

export async function runSource(job: SourceJob<HttpSource, HttpConnection>): Promise<void> {
  const { services, source, connection, turn } = job;
  const { signal } = turn;
  const feed = await Feed.open<Place>(job);
  const seen = new Seen(feed.rows, feed.reads('http'));
  const zone = Zone.named(services.installation.timeZone);
  const program = compilePoll(source, replyCompiler({ zone, hash: services.installation.hash }));
  const polling: Polling = { source, program, client: clientOf(connection), seen, zone, signal };
  const everyMs = parseSpan(source.every)!.ms;
  let place = resume(feed.place, source);

  async function takePage(): Promise<void> {
    const before = place.position;
    const { position, events, rows, isHistory, warnings } = await nextPage(polling, before).catch(
      async (error: unknown) => {
        // The way to a later page may have expired, and then only the first can be asked for.
        const isLost = error instanceof Refused || (error instanceof CallFailed && !error.isPassing);
        if (before.poll && isLost)
          await feed.release({ place: { ...place, position: { ...before, poll: undefined, isBroken: true } } });
        throw error;
      },
    );
    place = { ...place, position };
    const cursor = position.cursor ?? null;
    const facts = cursor === null ? [] : [{ label: 'Cursor', value: textOf(cursor) }];
    await feed.release({ lines: events.map(lineOf), place, rows, isHistory, facts, warnings });
    for (let old; (old = await seen.outdated(position.round)).size > 0;) await feed.release({ rows: old });
  }

  const failed = failures.get(signal) ?? 0;
  if (failed === 0) turn.working();
  else await pause(Math.min((SECOND / 4) * 2 ** failed, everyMs, limits.pollRetryMsMax), signal);

  while (!signal.aborted) {
    const { poll, polledAt = 0 } = place.position;
    const waitMs = poll ? 0 : polledAt + everyMs - Date.now();
    if (waitMs > 0) {
      // A timer holds no more than 24 days.
      await pause(Math.min(waitMs, DAY), signal);
      continue;
    }
    try {
      await takePage();
    } catch (error) {
      if (signal.aborted) return;
      failures.set(signal, (failures.get(signal) ?? 0) + 1);
      throw error;
    }
    failures.delete(signal);
    turn.working();
    if (place.position.poll && place.position.poll.pages % limits.pollPagesMax === 0)
      await pause(Math.min(everyMs, limits.pollRetryMsMax), signal);
  }
}

/** Reads the first page, as a new source would. */
export async function testSource(
  source: HttpSource,
  connection: HttpConnection,
  signal: AbortSignal,
): Promise<SourceTrial> {
  const program = compilePoll(source, replyCompiler(FOR_CHECKING));
  const seen = new Seen({ get: async () => [], scan: async () => [] }, '');
  const polling = { source, program, client: clientOf(connection), seen, zone: FOR_CHECKING.zone, signal };
  const { events, position, warnings } = await nextPage(polling, { round: 1 });
  const count = `${events.length.toLocaleString('en')} event${events.length === 1 ? '' : 's'}`;
  return {
    found: position.poll ? `The first page has ${count}.` : `The reply has ${count}.`,
    samples: events.slice(0, limits.sourceSampleEvents) as SourceTrial['samples'],
    warnings,
  };
}
