import { EventEmitter } from 'node:events';
import { statfs } from 'node:fs/promises';
import type { ClassicLevel } from 'classic-level';
import type { Envelope } from '@/lib/apps/program';
import { limits } from '@/lib/limits';
import type { FilePart, SendResult, TopicInfo } from '@/lib/link';
import { Problem } from '@/lib/problem';
import type { Fields } from '@/lib/records/value';
import type { TopicBatch } from '../../engine/batch';
import { openLevel, sortable, under } from '../../level';
import { eventOrTimeout } from '../../wait';
import { toBlocks } from '../blocks';
import type {
  AppendOptions,
  Encoded,
  EventBlock,
  Offsets,
  Read,
  ReadOptions,
  TopicLog,
  TopicReader,
} from '../topic-log';

interface TopicState {
  end: number;
  events: number;
}

/** The first line of a stored batch. */
interface Header {
  offset: number;
  arrival: number;
  file?: FilePart;
  envelopes?: Envelope[];
}

interface Append {
  topic: string;
  blocks: EventBlock[];
  options: AppendOptions;
  resolve(result: SendResult): void;
  reject(error: unknown): void;
}

const keys = {
  topic: (topic: string): string => `topic|${topic}`,
  /** By the offset after its last, so the first key above an offset is the batch that holds it. */
  batch: (topic: string, next: number): string => `batch|${topic}|${sortable(next)}`,
  idempotency: (topic: string, key: string): string => `key|${topic}|${key}`,
  writer: (topic: string, writer: string): string => `writer|${topic}|${writer}`,
};

/** Topics of one partition, as batches in LevelDB. */
export class BuiltInLog implements TopicLog {
  private readonly appended = new EventEmitter().setMaxListeners(0);
  private waiting: Append[] = [];
  private writing?: Promise<void>;

  private constructor(
    private readonly database: ClassicLevel,
    private readonly name: string,
    private readonly states: Map<string, TopicState>,
  ) {}

  static async open(folder: string): Promise<BuiltInLog> {
    const { database, identity } = await openLevel(folder);
    const stored = await database.iterator(under(keys.topic(''))).all();
    const states = stored.map(
      ([key, state]) => [key.slice(keys.topic('').length), JSON.parse(state) as TopicState] as const,
    );
    return new BuiltInLog(database, `built-in:${identity}`, new Map(states));
  }

  async identity(): Promise<string> {
    return this.name;
  }

  async encode(_topic: string, records: Fields[]): Promise<Encoded> {
    return { ...toBlocks(records), partitions: 1 };
  }

  append(topic: string, blocks: EventBlock[], options: AppendOptions): Promise<SendResult> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ topic, blocks, options, resolve, reject });
      this.writing ??= this.writeWaiting();
    });
  }

  reader(topic: string): TopicReader {
    return { read: (from, options) => this.read(topic, from, options), close: async () => undefined };
  }

  /** A binary search, since arrival rises with the offset. */
  async starts(topic: string, time = -Infinity): Promise<Offsets> {
    const { end, events } = this.states.get(topic) ?? { end: 0, events: 0 };
    let [early, late] = [events > 0 ? 0 : end, end];
    while (early < late) {
      const probe = time === -Infinity ? early : Math.floor((early + late) / 2);
      const [stored] = await this.database
        .values({ gt: keys.batch(topic, probe), lte: keys.batch(topic, end), limit: 1 })
        .all();
      const batch = decode(stored);
      const [{ arrival, next }, first] = [batch, firstOffsetOf(batch)];
      if (arrival < time) early = next;
      else if (first > probe && probe === early) return { 0: first };
      else late = Math.min(first, probe);
    }
    return { 0: early };
  }

  /** Nothing outside reads this log. */
  async showProgress(): Promise<void> {}

  private async read(topic: string, from: Offsets, { bytes, waitMs, signal, until }: ReadOptions): Promise<Read> {
    let next = from[0] ?? 0;
    if (next >= this.end(topic)) await eventOrTimeout(this.appended, keys.topic(topic), waitMs, signal);
    const end = until ? (until[0] ?? 0) : this.end(topic);
    if (next >= end) return { batches: [], behind: next < this.end(topic) ? [0] : [] };

    const stored = this.database.iterator({
      gt: keys.batch(topic, next),
      lte: keys.batch(topic, this.end(topic)),
      highWaterMarkBytes: bytes - 1,
      fillCache: false,
    });
    const found = (await stored.nextv(BATCHES_PER_READ_MAX).finally(() => stored.close())).map(([, value]) =>
      decode(value),
    );
    const batches = found.filter((batch) => firstOffsetOf(batch) < end).map((batch) => within(batch, next, end));
    // Only an emptied topic has offsets with nothing at them.
    const first = batches.length > 0 ? firstOffsetOf(batches[0]) : end;
    if (first > next)
      batches.unshift({
        partition: 0,
        arrival: batches[0]?.arrival ?? Date.now(),
        records: [],
        next: first,
        lost: first - next,
      });
    next = batches.at(-1)!.next;
    return { batches, behind: next < this.end(topic) ? [0] : [] };
  }

  async ends(topic: string): Promise<Offsets> {
    return { 0: this.end(topic) };
  }

  async topics(): Promise<TopicInfo[]> {
    return [...this.states].flatMap(([name, { events }]) => (events > 0 ? { name, events } : []));
  }

  async empty(topic: string): Promise<void> {
    await this.writing;
    const state = { end: this.end(topic), events: 0 };
    this.states.set(topic, state);
    await this.database.put(keys.topic(topic), JSON.stringify(state), { sync: true });
    await this.database.clear({ gte: keys.batch(topic, 0), lte: keys.batch(topic, state.end) });
    await this.database.clear(under(keys.idempotency(topic, '')));
  }

  async close(): Promise<void> {
    await this.writing;
    await this.database.close();
  }

  private end(topic: string): number {
    return this.states.get(topic)?.end ?? 0;
  }

  /** All that came during one write go in the next, so many small senders share a flush to disk. */
  private async writeWaiting(): Promise<void> {
    do {
      const appends = this.waiting;
      this.waiting = [];
      await this.write(appends).catch((error: unknown) => appends.forEach(({ reject }) => reject(error)));
    } while (this.waiting.length > 0);
    this.writing = undefined;
  }

  private async write(appends: Append[]): Promise<void> {
    const { bavail, bsize } = await statfs(this.database.location);
    if (bavail * bsize < limits.diskFreeBytesMin)
      throw new Problem(507, 'The disk is nearly full, so new events are refused.');

    const rows = new Map<string, string>();
    const states = new Map<string, TopicState>();
    const stored = (key: string): string | undefined => rows.get(key) ?? this.database.getSync(key);
    const arrival = Date.now();

    const results = appends.map(({ topic, blocks, options: { idempotencyKey, origin, file } }): SendResult => {
      const accepted = blocks.reduce((sum, { count }) => sum + count, 0);
      if (idempotencyKey !== undefined) {
        const first = stored(keys.idempotency(topic, idempotencyKey));
        if (first !== undefined) return { accepted: Number(first), repeated: true };
        rows.set(keys.idempotency(topic, idempotencyKey), String(accepted));
      }
      if (origin) {
        if (origin.sequence <= Number(stored(keys.writer(topic, origin.writer)) ?? -1))
          return { accepted, repeated: true };
        rows.set(keys.writer(topic, origin.writer), String(origin.sequence));
      }

      let end = (states.get(topic) ?? this.states.get(topic))?.end ?? 0;
      // The end of a file is worth storing even with no events, since it lets time move on.
      const parts: EventBlock[] = blocks.length === 0 && file ? [{ text: '', count: 0 }] : blocks;
      parts.forEach(({ text, count, envelopes }, index) => {
        const header: Header = { offset: end, arrival, file: partOf(file, index, parts.length), envelopes };
        end += Math.max(count, 1);
        rows.set(keys.batch(topic, end), JSON.stringify(header) + (count > 0 ? `\n${text}` : ''));
      });
      states.set(topic, { end, events: accepted + ((states.get(topic) ?? this.states.get(topic))?.events ?? 0) });
      return { accepted };
    });

    const batch = this.database.batch();
    for (const [key, value] of rows) batch.put(key, value);
    for (const [topic, state] of states) batch.put(keys.topic(topic), JSON.stringify(state));
    await batch.write({ sync: true });

    for (const [topic, state] of states) {
      this.states.set(topic, state);
      this.appended.emit(keys.topic(topic));
    }
    appends.forEach(({ resolve }, index) => resolve(results[index]));
  }
}

const BATCHES_PER_READ_MAX = 5000;

/** One request is one file, however many batches it is stored as. */
function partOf(file: FilePart | undefined, index: number, count: number): FilePart | undefined {
  if (!file && count === 1) return undefined;
  return { id: file?.id ?? '', more: index < count - 1 || file?.more === true };
}

const firstOffsetOf = ({ records, next }: TopicBatch): number => records[0]?.offset ?? next - 1;

/** A step can end inside a batch. The rest of a batch that is cut short is still to come, as a file's is. */
function within(batch: TopicBatch, from: number, until: number): TopicBatch {
  if (firstOffsetOf(batch) >= from && batch.next <= until) return batch;
  const records = batch.records.filter(({ offset }) => offset >= from && offset < until);
  const file = { id: batch.file?.id ?? '', more: batch.next > until || batch.file?.more === true };
  return { ...batch, records, file, next: Math.min(batch.next, until) };
}

function decode(stored: string): TopicBatch {
  const lines = stored.split('\n');
  const { offset, arrival, file, envelopes } = JSON.parse(lines.shift()!) as Header;
  const records = lines.map((value, index) => ({ offset: offset + index, value, ...envelopes?.[index] }));
  return { partition: 0, arrival, file, records, next: offset + Math.max(records.length, 1) };
}
