import { inputOf, targetsOf } from '@/lib/definitions/app';
import type { AppStatus } from '@/lib/link';
import { isProblem } from '@/lib/problem';
import { isoOrNull, parseSpan } from '@/lib/time/units';
import { timeAt } from '../engine/clock';
import { startingProgress, type Progress } from '../engine/progress';
import { hasDueTimers } from '../engine/deadlines';
import { distance, onlyPartitions, type Offsets } from '../topics/topic-log';
import type { Deployed } from './deployed';
import { readHeads, type Head } from './head';
import { Runs, partId, partitionsOf, type AppRun } from './runs';
import type { Services } from './services';
import type { Trouble } from './supervised';

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function sumBy<Counts extends object>(all: Counts[]): Counts {
  const total: Record<string, number> = {};
  for (const [name, count] of all.flatMap((counts) => Object.entries(counts) as [string, number][]))
    total[name] = (total[name] ?? 0) + count;
  return total as Counts;
}

/** Apps' statuses, read from the checkpoints, and so true of what is durable, whichever worker runs them. */
export class Statuses {
  /** For while the checkpoints themselves cannot be read. */
  private readonly lastKnown = new WeakMap<Deployed, AppStatus>();

  constructor(
    private readonly services: Services,
    private readonly troubleOf: (id: string) => Trouble | undefined,
  ) {}

  async of(deployed: Deployed): Promise<AppStatus> {
    let outage: Trouble | undefined;
    const noteOutage = (error: unknown): undefined => {
      if (!isProblem(error)) throw error;
      outage = { state: 'retrying', error: error.message };
    };
    // The ends are taken first, so that whatever was accepted before the call is within them.
    const now = Date.now();
    const ends = await this.services.topics
      .at(inputOf(deployed.app))
      .then(({ log, topic }) => log.ends(topic))
      .catch(noteOutage);
    const status =
      (await this.read(deployed, ends ?? {}, now).catch(noteOutage)) ??
      this.lastKnown.get(deployed) ??
      describe(deployed, []);
    this.lastKnown.set(deployed, status);
    const trouble = this.troubleOf(deployed.id);
    return {
      ...status,
      ...trouble,
      ...(trouble?.state !== 'stopped' && outage),
      lag: Math.max(status.lag, outage || trouble?.state === 'stopped' ? 1 : 0),
    };
  }

  private async read(deployed: Deployed, ends: Offsets, now: number): Promise<AppStatus> {
    const { checkpoints } = this.services;
    const runs = await Runs.list(checkpoints);
    const run = runs.latestOf(deployed.id);
    if (run?.fingerprint !== deployed.fingerprint) {
      return { ...describe(deployed, []), state: run ? 'rebuilding' : 'running', lag: Math.max(1, distance({}, ends)) };
    }

    const heads = await readHeads(checkpoints, run);
    const latenessMs = parseSpan(deployed.app.lateness)!.ms;
    const unread = unreadBy(run, heads, ends);
    const owes = await Promise.all(
      heads.map(
        async ({ progress, lastOutputs }, shard) =>
          hasDueTimers({ latenessMs }, withoutBriefHolds(progress, now), { behind: [], now }) ||
          !(await checkpoints.read(partId(run, `shard${shard}`)).isDelivered(lastOutputs)),
      ),
    );
    const isLive = runs.has(run, 'live');
    const times = heads.flatMap(
      ({ progress: { clock } }) => (unread > 0 ? clock.time : timeAt(clock, latenessMs, now, [])) ?? [],
    );
    return {
      ...describe(deployed, heads),
      state: isLive || run.replaces.length === 0 ? 'running' : 'rebuilding',
      lag: Math.max(unread, isLive && !owes.includes(true) ? 0 : 1),
      eventTime: isoOrNull(times.length > 0 ? Math.min(...times) : null),
    };
  }
}

const BRIEF_HOLD_MS = 10_000;

/** A hold that is about to run out only delays what is due, so the app has not caught up until it has. */
function withoutBriefHolds(progress: Progress, now: number): Progress {
  return {
    ...progress,
    clock: { ...progress.clock, files: progress.clock.files.filter(([, until]) => until > now + BRIEF_HOLD_MS) },
  };
}

function unreadBy(run: AppRun, heads: Head[], ends: Offsets): number {
  const each = heads.map(({ progress }, shard) =>
    distance(progress.offsets, onlyPartitions(ends, partitionsOf(run, shard))),
  );
  return run.spread.by === 'partition' ? sum(each) : Math.max(...each);
}

function describe({ app }: Deployed, heads: Head[]): AppStatus {
  const all = [startingProgress(), ...heads.map(({ progress }) => progress)];
  const arrivals = all.flatMap(({ clock }) => Object.values(clock.partitions).map(({ lastArrival }) => lastArrival));
  return {
    name: app.name,
    topic: inputOf(app),
    state: 'running',
    ...sumBy(all.map(({ counts }) => counts)),
    lag: 1,
    lost: sum(all.map(({ lost }) => lost)),
    eventTime: null,
    lastArrival: isoOrNull(arrivals.length > 0 ? Math.max(...arrivals) : null),
    datasets: targetsOf(app, 'dataset'),
    drops: sumBy(all.map(({ drops }) => drops)),
  };
}
