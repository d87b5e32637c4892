import type { TopicEvent, TopicPage, TopicPageRequest } from '@/lib/calls/storage';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import type { TopicBatch, TopicRecord } from '../engine/batch';
import { batchesBetween } from '../topics/scan';
import type { Offsets, TopicReader } from '../topics/topic-log';
import type { TopicLogs } from '../topics/topic-logs';

const WINDOW_OFFSETS_MAX = 20_000;

/** What is wanted of each partition. */
interface Search {
  isBackwards: boolean;
  limit: number;
  matches(record: TopicRecord): boolean;
  readBytes: number;
  keptBytes: number;
}

/** One partition's events in the page's order, and the edge of what was looked through for them. */
interface Found {
  partition: number;
  events: TopicEvent[];
  edge: number;
}

const sizeOf = ({ value }: { value: string | null }): number => (value?.length ?? 0) + 1;

function toEvent({ partition, arrival }: TopicBatch, record: TopicRecord): TopicEvent {
  const { offset, value, unreadable, key, headers } = record;
  const at = new Date(record.arrival ?? arrival).toISOString();
  return { partition, offset, arrival: at, value, unreadable, key: key ?? undefined, headers };
}

function parseCursor(cursor: string): Offsets {
  if (!/^\d+-\d+(_\d+-\d+)*$/.test(cursor)) throw new Problem(400, 'The cursor is not one that a page gave.');
  return Object.fromEntries(cursor.split('_').map((pair) => pair.split('-').map(Number))) as Offsets;
}

/** A log reads only forwards, so it is read in windows, each twice as wide as the last, from `edge` towards `bound`. */
async function look(
  reader: TopicReader,
  partition: number,
  edge: number,
  bound: number,
  search: Search,
): Promise<Found> {
  const { isBackwards, limit, matches } = search;
  const events: TopicEvent[] = [];
  let { readBytes, keptBytes } = search;
  for (
    let width = Math.min(limit, 64);
    edge !== bound && readBytes > 0;
    width = Math.min(2 * width, WINDOW_OFFSETS_MAX)
  ) {
    const far = isBackwards ? Math.max(bound, edge - width) : Math.min(bound, edge + width);
    const [from, until] = isBackwards ? [far, edge] : [edge, far];
    const inWindow: TopicEvent[] = [];
    for await (const batch of batchesBetween(reader, { [partition]: from }, { [partition]: until })) {
      for (const record of batch.records) {
        readBytes -= sizeOf(record);
        if (matches(record)) inWindow.push(toEvent(batch, record));
      }
    }
    for (const event of isBackwards ? inWindow.reverse() : inWindow) {
      events.push(event);
      keptBytes -= sizeOf(event);
      if (events.length === limit || keptBytes <= 0)
        return { partition, events, edge: event.offset + (isBackwards ? 0 : 1) };
    }
    edge = far;
  }
  return { partition, events, edge };
}

/** Takes a page from the partitions' events, in order of arrival as near as each one's own order allows. */
function takePage(found: Found[], { isBackwards, limit }: Search): TopicEvent[] {
  const page: TopicEvent[] = [];
  while (page.length < limit) {
    const left = found.filter(({ events }) => events.length > 0);
    if (left.length === 0) break;
    const first = left.reduce((a, b) => (a.events[0].arrival < b.events[0].arrival === isBackwards ? b : a));
    page.push(first.events.shift()!);
  }
  return page;
}

export async function readTopic(topics: TopicLogs, request: TopicPageRequest): Promise<TopicPage> {
  const { log, topic } = await topics.at(request.topic);
  const [starts, ends] = [await log.starts(topic), await log.ends(topic)];
  const partitions = Object.keys(ends).map(Number);
  const isBackwards = request.from !== 'earliest';
  const text = request.search?.toLowerCase();
  const search: Search = {
    isBackwards,
    limit: Math.max(1, Math.min(request.limit ?? 50, limits.topicPageEventsMax)),
    matches: ({ value, key }) => !text || [value, key].some((part) => part?.toLowerCase().includes(text)),
    readBytes: limits.topicSearchBytes / partitions.length,
    keptBytes: limits.topicPageBytes / partitions.length,
  };
  const [firsts, bounds] = isBackwards ? [ends, starts] : [starts, ends];
  const edges = request.cursor ? parseCursor(request.cursor) : firsts;

  const found: Found[] = [];
  const reader = log.reader(topic);
  try {
    for (const partition of partitions) {
      const edge = Math.min(Math.max(edges[partition] ?? 0, starts[partition]), ends[partition]);
      found.push(await look(reader, partition, edge, bounds[partition], search));
    }
  } finally {
    await reader.close();
  }
  const events = takePage(found, search);
  const rest = found.map(({ partition, events: [unused], edge }) => [
    partition,
    unused ? unused.offset + (isBackwards ? 1 : 0) : edge,
  ]);
  const isAtEnd = rest.every(([partition, edge]) => edge === bounds[partition]);
  return { events, next: isAtEnd ? undefined : rest.map((pair) => pair.join('-')).join('_') };
}
