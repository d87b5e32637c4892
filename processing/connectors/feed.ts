import type { SourceFact } from '@/lib/calls/connectors';
import { limits } from '@/lib/limits';
import type { CheckpointReader, CheckpointStore, Checkpoints } from '../checkpoints/checkpoint-store';
import { shortHash, type Run } from '../runtime/runs';
import type { Services } from '../runtime/services';
import { countLineBreaks } from '../files/text';
import type { SourceJob } from './connector';

export interface Progress<Place = unknown> {
  /** Of what is read and where it goes. A place means nothing under another. */
  identity?: string;
  place?: Place;
  topic?: string;
  /** The number of the last block that is to be sent. Any after it were only staged. */
  released: number;
  isHistory?: boolean;
  /** The latest blocks are a whole file, which holds event time back until its end. */
  isFile?: boolean;
  sent: number;
  lastEvent: number | null;
  facts: SourceFact[];
  warnings: string[];
}

export interface Release<Place> extends Partial<Pick<Progress<Place>, 'place' | 'facts' | 'warnings'>> {
  /** Events as JSON text, which follow those that were staged. */
  lines?: string[];
  isHistory?: boolean;
  isFile?: boolean;
  /** The source's own rows, for `rows.get`. */
  rows?: Map<string, string | null>;
}

const [PROGRESS, BLOCKS, AFTER_BLOCKS] = ['progress', 'block/', 'block0'];
const blockKey = (number: number): string => BLOCKS + String(number).padStart(16, '0');
const runOf = (sourceId: string): Run => ({ id: shortHash([sourceId, 'feed']), of: sourceId });

export async function readProgress<Place>(checkpoints: CheckpointStore, sourceId: string): Promise<Progress<Place>> {
  const [stored] = await checkpoints.read(runOf(sourceId).id).get([PROGRESS]);
  return stored === undefined
    ? { released: 0, sent: 0, lastEvent: null, facts: [], warnings: [] }
    : (JSON.parse(stored) as Progress<Place>);
}

/**
 * A source's way to its topic: commit, then deliver. Events are stored in numbered blocks together with the place that
 * they lead up to, and appended under those numbers, so a crash neither loses nor repeats any. What is larger than
 * memory is staged first, and so is sent whole or not at all. Make one call at a time.
 */
export class Feed<Place> {
  private staged = { blocks: 0, events: 0 };
  /** Deleted with the next commit. Sending one again changes nothing. */
  private delivered: string[] = [];

  private constructor(
    private readonly services: Services,
    private readonly checkpoints: Checkpoints,
    private readonly writer: string,
    private readonly topic: string,
    private progress: Progress<Place>,
  ) {}

  /** Becomes the source's one owner, and finishes what the last one left. */
  static async open<Place>({ services, id, source }: SourceJob): Promise<Feed<Place>> {
    const run = runOf(id);
    await services.checkpoints.create(run.id, JSON.stringify(run));
    const checkpoints = await services.checkpoints.take(run.id);
    const progress = await readProgress<Place>(services.checkpoints, id);
    const feed = new Feed(services, checkpoints, run.id, source.topic, progress);
    await feed.deliver(0);
    await feed.discard();
    return feed;
  }

  get rows(): Pick<CheckpointReader, 'get' | 'scan'> {
    return this.checkpoints;
  }

  get place(): Place | undefined {
    return this.progress.place;
  }

  /** Whether it has ever sent an event. */
  get hasSent(): boolean {
    return this.progress.sent > 0;
  }

  /** Says what is read. If that or the topic is not what it was, the place is forgotten. Gives a short name for the two. */
  reads(what: unknown): string {
    const identity = shortHash([what, this.topic]);
    if (identity !== this.progress.identity)
      this.progress = { ...this.progress, identity, place: undefined, facts: [], warnings: [] };
    return identity;
  }

  /** Keeps events on disk for the next `release`. */
  async stage(lines: string[]): Promise<void> {
    await this.checkpoints.commit({ rows: this.changes(this.number(lines)) });
  }

  /** Forgets what is staged. */
  async discard(): Promise<void> {
    this.staged = { blocks: 0, events: 0 };
    const range = { from: blockKey(this.progress.released + 1), to: AFTER_BLOCKS, limit: 8 };
    for (let found; (found = await this.checkpoints.scan(range)).length > 0;)
      await this.checkpoints.commit({ rows: new Map(found.map(([key]) => [key, null])) });
  }

  /** Stores the place and sends all that leads up to it. The place, facts and warnings stay as they were unless given. */
  async release({ lines = [], rows = new Map(), isHistory, isFile, ...notes }: Release<Place>): Promise<void> {
    const blocks = this.number(lines);
    const { released, sent, lastEvent } = this.progress;
    const { blocks: count, events } = this.staged;
    const progress = {
      ...{ ...this.progress, ...notes, topic: this.topic, isHistory, isFile },
      ...{ released: released + count, sent: sent + events, lastEvent: events > 0 ? Date.now() : lastEvent },
    };
    await this.checkpoints.commit({ rows: this.changes([...rows, ...blocks, [PROGRESS, JSON.stringify(progress)]]) });
    this.progress = progress;
    this.staged = { blocks: 0, events: 0 };
    if (count > blocks.length) await this.deliver(released + 1);
    else for (const block of blocks) await this.append(block);
  }

  private number(lines: string[]): [key: string, text: string][] {
    const blocks: [string, string][] = [];
    for (let [first, next] = [0, 0]; first < lines.length; first = next) {
      for (let size = 0; size < limits.topicBatchBytes && next < lines.length;) size += lines[next++].length + 1;
      blocks.push([blockKey(this.progress.released + ++this.staged.blocks), lines.slice(first, next).join('\n')]);
    }
    this.staged.events += lines.length;
    return blocks;
  }

  private changes(rows: [string, string | null][]): Map<string, string | null> {
    return new Map([...this.delivered.splice(0).map((key) => [key, null] as const), ...rows]);
  }

  /** From disk. Each few are struck off as they go, so that a restart goes on from there. */
  private async deliver(first: number): Promise<void> {
    const range = { from: blockKey(first), to: blockKey(this.progress.released + 1), limit: 4 };
    for (let found; (found = await this.checkpoints.scan(range)).length > 0;) {
      for (const block of found) await this.append(block);
      await this.checkpoints.commit({ rows: this.changes([]) });
      range.from = `${found.at(-1)![0]}+`;
    }
  }

  private async append([key, text]: [string, string]): Promise<void> {
    const { topic = this.topic, released, isHistory, isFile } = this.progress;
    const sequence = Number(key.slice(BLOCKS.length));
    await this.services.topics.own.append(topic, [{ text, count: countLineBreaks(text) + 1 }], {
      origin: { writer: this.writer, sequence },
      file: isHistory || isFile ? { id: this.writer, more: sequence < released, history: isHistory } : undefined,
    });
    this.delivered.push(key);
  }
}
