import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import type { ClassicLevel } from 'classic-level';
import { limits } from '@/lib/limits';
import type { SendResult, TopicInfo } from '@/lib/link';
import { Problem } from '@/lib/problem';
import type { Fields } from '@/lib/records/value';
import { BLOB_BYTES_MIN, Blobs } from '../../blobs';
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
import { batchText, decodeBatch, partOf, splitRow, type Header } from './stored-batch';

interface TopicState {
  end: number;
  events: number;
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
    private readonly blobs: Blobs,
    private readonly name: string,
    private readonly states: Map<string, TopicState>,
  ) {}

  static async open(folder: string): Promise<BuiltInLog> {
    const { database, identity } = await openLevel(folder);
    const stored = await database.iterator(under(keys.topic(''))).all();
    const states = stored.map(
      ([key, state]) => [key.slice(keys.topic('').length), JSON.parse(state) as TopicState] as const,
    );
    return new BuiltInLog(
      database,
      await Blobs.open(join(folder, 'blobs'), 1),
      `built-in:${identity}`,
      new Map(states),
    );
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
      const { arrival, next, offset: first } = splitRow(stored).header;
      if (arrival < time) early = next;
      else if (first > probe && probe === early) return { 0: first };
      else late = Math.min(first, probe);
    }
    return { 0: early };
  }

  fileIdIn(file: string): string {
    return file;
  }

  /** Nothing outside reads this log. */
  async showProgress(): Promise<void> {}

  private async read(topic: string, from: Offsets, { bytes, waitMs, signal, until }: ReadOptions): Promise<Read> {
    let next = from[0] ?? 0;
    if (next >= this.end(topic)) await eventOrTimeout(this.appended, keys.topic(topic), waitMs, signal);
    const end = until ? (until[0] ?? 0) : this.end(topic);
    if (next >= end) return { batches: [], behind: next < this.end(topic) ? [0] : [] };

    const range = { gt: keys.batch(topic, next), lte: keys.batch(topic, this.end(topic)) };
    const batches: TopicBatch[] = [];
    let room = bytes;
    for await (const row of this.database.values({ ...range, fillCache: false })) {
      const { header, text: inline } = splitRow(row);
      if (header.offset >= end) break;
      // Only an emptied topic has offsets with nothing at them.
      if (batches.length === 0 && header.offset > next) batches.push(gap(next, header.offset, header.arrival));
      const text = header.blob ? (await this.blobs.read(header.blob)).toString() : inline;
      batches.push(decodeBatch(header, text, next, end));
      room -= text.length + ROW_BYTES;
      if (room <= 0) break;
    }
    if (batches.length === 0) batches.push(gap(next, end, Date.now()));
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
    const range = { gte: keys.batch(topic, 0), lte: keys.batch(topic, state.end) };
    const blobs: string[] = [];
    for await (const row of this.database.values(range)) blobs.push(...[splitRow(row).header.blob ?? []].flat());
    await this.database.clear(range);
    for (const blob of blobs) await this.blobs.remove(blob);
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
    const blobs: [string, string][] = [];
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
        const [offset, body] = [end, batchText(text, count, envelopes)];
        end += Math.max(count, 1);
        const blob = body.length < BLOB_BYTES_MIN ? undefined : blobName(topic, offset);
        const header: Header = {
          offset,
          next: end,
          arrival,
          file: partOf(file, index, parts.length),
          blob,
          writer: origin?.writer,
        };
        if (blob) blobs.push([blob, body]);
        rows.set(keys.batch(topic, end), `${JSON.stringify(header)}\n${blob ? '' : body}`);
      });
      states.set(topic, { end, events: accepted + ((states.get(topic) ?? this.states.get(topic))?.events ?? 0) });
      return { accepted };
    });

    await this.blobs.write(blobs);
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

/** About what a batch costs to hold, beyond its text. */
const ROW_BYTES = 200;

const gap = (from: number, next: number, arrival: number): TopicBatch => ({
  partition: 0,
  arrival,
  records: [],
  next,
  lost: next - from,
});

/** Hashed, because some file systems take names that differ in case for one. */
const blobName = (topic: string, offset: number): string =>
  `${createHash('sha256').update(topic).digest('hex').slice(0, 16)}-${sortable(offset)}`;
