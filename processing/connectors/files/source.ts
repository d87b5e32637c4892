import { createHash } from 'node:crypto';
import type { SourceTrial } from '@/lib/calls/connectors';
import type { FilesSource } from '@/lib/connectors/files-source';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import type { Json } from '@/lib/query/schema';
import { SECOND, parseSpan } from '@/lib/time/units';
import { shortHash } from '../../runtime/runs';
import { pause } from '../../wait';
import type { SourceJob } from '../connector';
import { Feed } from '../feed';
import { NOTHING_SENT, Unreadable, linesOf, listFiles, stageRest, type Sent } from './reading';
import { withStore, type FileStore, type StoreConnection, type StoredFile } from './store';

/** What is known of one file. */
interface Known {
  /** It was there when the source began, and has not been read since. */
  isHistory?: boolean;
  sent?: Sent;
  /** The version that has been dealt with. */
  version?: string;
  /** Why nothing of that version was sent, and the settings that were tried. */
  failed?: { reason: string; settings: string };
}

/** Of the prefix and pattern whose files have been noted as history. */
type Place = string;

type Job = SourceJob<FilesSource, StoreConnection>;

const REWRITTEN =
  'It was read before, and now begins differently, so it is passed over. To send all of it again, give it a new name or say rewritten: read.';

export async function runSource(job: Job): Promise<void> {
  const { connection, turn } = job;
  const feed = await Feed.open<Place>(job);
  let shown: string | undefined;
  while (!turn.signal.aborted) {
    const waitMs = await withStore(connection, turn.signal, async (store) => {
      const look = new Look(job, feed, store);
      const notes = await look.atAll();
      if (shown !== JSON.stringify(notes)) await feed.release(notes);
      shown = JSON.stringify(notes);
      return look.waitMs;
    }).catch((error: unknown) => {
      if (!turn.signal.aborted) throw error;
    });
    await pause(Math.max(waitMs ?? 0, SECOND), turn.signal);
  }
}

/** One look at the files. Each is sent whole or not at all, so one that breaks on its last line sends nothing. */
class Look {
  waitMs: number;
  private readonly identity: string;
  private readonly settings: string;

  constructor(
    private readonly job: Job,
    private readonly feed: Feed<Place>,
    private readonly store: FileStore,
  ) {
    const { source } = job;
    this.identity = feed.reads(store.address);
    this.settings = shortHash([source.read, source.rewritten]);
    this.waitMs = parseSpan(source.every)!.ms;
  }

  async atAll(): Promise<Pick<SourceTrial, 'warnings'> & { facts: { label: string; value: number }[] }> {
    const { job, feed } = this;
    const files = await listFiles(this.store, job.source);
    job.turn.working();
    const keys = files.map(
      ({ name }) => `file/${this.identity}/${createHash('sha256').update(name).digest('base64url')}`,
    );
    const stored = await feed.rows.get(keys);

    const place = shortHash([job.source.prefix, job.source.pattern]);
    if (feed.place !== place) {
      const rows = new Map(keys.map((key, at) => [key, (stored[at] ??= JSON.stringify({ isHistory: true }))]));
      await feed.release({ place, rows });
    }

    const problems: string[] = [];
    let unsettled = 0;
    for (const [at, file] of files.entries()) {
      let known = JSON.parse(stored[at] ?? '{}') as Known;
      if (known.version !== file.version || (known.failed && known.failed.settings !== this.settings)) {
        if (this.isSettled(file)) known = await this.read(file, keys[at], known);
        else unsettled++;
      }
      if (known.failed) problems.push(`${file.name}: ${known.failed.reason}`);
    }
    const counts = { 'Files found': files.length, 'Still being written': unsettled, 'Not read': problems.length };
    return {
      facts: Object.entries(counts).map(([label, value]) => ({ label, value })),
      warnings: problems.slice(0, limits.sourceProblemsMax),
    };
  }

  private isSettled({ changedAt = -Infinity }: StoredFile): boolean {
    const leftMs = changedAt + parseSpan(this.job.source.settle)!.ms - Date.now();
    if (leftMs > 0) this.waitMs = Math.min(this.waitMs, leftMs);
    return leftMs <= 0;
  }

  private async read(file: StoredFile, key: string, known: Known): Promise<Known> {
    const { job, feed, store, settings } = this;
    const after = (sent: Sent): Promise<Sent | undefined> =>
      stageRest(linesOf(store, file, job.source), sent, (lines) => feed.stage(lines));
    let outcome: Known;
    try {
      let sent = await after(known.sent ?? NOTHING_SENT);
      if (!sent && job.source.rewritten === 'read') sent = await after(NOTHING_SENT);
      if (!sent) throw new Unreadable(REWRITTEN, true);
      outcome = { sent, version: file.version };
    } catch (error) {
      if (!(error instanceof Unreadable) || job.turn.signal.aborted) throw error;
      await feed.discard();
      outcome = { ...known, version: file.version, failed: { reason: error.message, settings } };
      // Nothing is noted, so the next look tries again.
      if (!error.isForGood) return outcome;
    }
    await feed.release({ rows: new Map([[key, JSON.stringify(outcome)]]), isFile: true, isHistory: known.isHistory });
    return outcome;
  }
}

export function testSource(
  source: FilesSource,
  connection: StoreConnection,
  signal: AbortSignal,
): Promise<SourceTrial> {
  return withStore(connection, signal, async (store) => {
    const files = await listFiles(store, source);
    const found =
      files.length === 0
        ? `No file in ${store.address} matches yet.`
        : `${files.length.toLocaleString('en')} ${files.length === 1 ? 'file matches' : 'files match'} in ${store.address}, starting with ${files[0].name}.`;
    const trial: SourceTrial = { found, samples: [], warnings: [] };
    for (const file of files.slice(0, limits.sourceSampleEvents)) {
      try {
        for await (const lines of linesOf(store, file, source)) {
          const samples = lines.slice(0, limits.sourceSampleEvents).map((line) => JSON.parse(line) as Json);
          return { ...trial, samples };
        }
      } catch (error) {
        trial.warnings.push(`${file.name}: ${messageOf(error)}`);
      }
    }
    return trial;
  });
}
