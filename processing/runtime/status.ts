import { stageOf } from '@/lib/apps/operation';
import { enrichStepsOf, targetsOf } from '@/lib/definitions/app';
import type { AppStatus } from '@/lib/link';
import { isProblem } from '@/lib/problem';
import { isoOrNull, parseSpan } from '@/lib/time/units';
import { readOutside } from '../destinations/queues';
import { timeAt } from '../engine/clock';
import { startingProgress, type Progress } from '../engine/progress';
import { hasDueTimers } from '../engine/deadlines';
import { owesText } from '../enrich/later/jobs';
import { distance } from '../topics/topic-log';
import type { Deployed } from './deployed';
import { readHeads, type Head } from './head';
import { Inputs } from './inputs';
import { unreadBy } from './positions';
import { Runs, shardsOf } from './runs';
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
    const status =
      (await this.read(deployed, noteOutage).catch(noteOutage)) ??
      this.lastKnown.get(deployed) ??
      describe(deployed, []);
    this.lastKnown.set(deployed, status);
    const trouble = this.troubleOf(deployed.id);
    return {
      ...status,
      ...(this.services.catalogue.isPaused(deployed.id) ? { state: 'paused' } : trouble),
      ...(trouble?.state !== 'stopped' && outage),
      lag: Math.max(status.lag, outage || trouble?.state === 'stopped' ? 1 : 0),
    };
  }

  private async read(deployed: Deployed, noteOutage: (error: unknown) => undefined): Promise<AppStatus> {
    const { services } = this;
    const { checkpoints } = services;
    const runs = await Runs.list(checkpoints);
    const run = runs.latestOf(deployed.id);
    const isCurrent = run?.fingerprint === deployed.fingerprint;
    // The ends are taken before the heads, so that whatever was accepted before the call is within them.
    const now = Date.now();
    const ends =
      (await Inputs.open(services, run ?? deployed)
        .then((inputs) => inputs.ends())
        .catch(noteOutage)) ?? {};
    if (!run) return { ...describe(deployed, []), lag: Math.max(1, distance({}, ends)) };

    const heads = await readHeads(checkpoints, run);
    const latenessMs = parseSpan(deployed.app.lateness)!.ms;
    const unread = unreadBy(run, heads, ends);
    const mayOweText = enrichStepsOf(deployed.app).some(({ step }) => step.ai);
    const shards = shardsOf(checkpoints, run);
    const owes = await Promise.all(
      heads.map(
        async ({ progress, lastOutputs, retries }, shard) =>
          retries < deployed.orders.retries ||
          hasDueTimers({ latenessMs }, withoutBriefHolds(progress, now), { behind: [], now }) ||
          !(await shards[shard].isDelivered(lastOutputs)) ||
          // A text may have gone from its job to the outbox since the heads were read.
          (mayOweText && ((await owesText(shards[shard])) || (await shards[shard].outbox()).length > 0)),
      ),
    );
    const isLive = isCurrent && !deployed.isToFollow && runs.has(run, 'live');
    const isNew = isCurrent && !deployed.isToFollow && run.replaces.length === 0;
    const times = heads.flatMap(
      ({ progress: { clock } }) => (unread > 0 ? clock.time : timeAt(clock, latenessMs, now, [])) ?? [],
    );
    return {
      ...describe(deployed, heads),
      state: isLive || isNew ? 'running' : 'rebuilding',
      lag: Math.max(unread, isLive && !owes.includes(true) ? 0 : 1),
      outside: await readOutside(checkpoints, runs, deployed.id),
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

function describe({ app, reads }: Deployed, heads: Head[]): AppStatus {
  const all = [startingProgress(), ...heads.map(({ progress }) => progress)];
  const arrivals = all.flatMap(({ clock }) => Object.values(clock.partitions).map(({ lastArrival }) => lastArrival));
  return {
    name: app.name,
    topic: reads[0],
    topics: reads,
    state: 'running',
    ...sumBy(all.map(({ counts }) => counts)),
    lag: 1,
    lost: sum(all.map(({ lost }) => lost)),
    listed: sum(heads.map(({ listed }) => listed)),
    eventTime: null,
    lastArrival: isoOrNull(arrivals.length > 0 ? Math.max(...arrivals) : null),
    datasets: targetsOf(app, 'dataset'),
    drops: sumBy(all.map(({ drops }) => drops)),
    events: sum(all.map(({ events }) => events)),
    sent: sumBy(all.map(({ sent }) => sent)),
    operations: app.contexts
      .flatMap(({ operations }) => operations)
      .map((operation, index) => ({
        hasStays: stageOf(operation) !== undefined,
        events: sum(all.map(({ events, operations }) => events - (operations[index]?.eventsBefore ?? events))),
        open: sum(all.map(({ operations }) => operations[index]?.open ?? 0)),
      })),
    outside: [],
  };
}
