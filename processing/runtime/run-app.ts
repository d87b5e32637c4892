import { compileApp } from '@/lib/apps/compile';
import type { Program } from '@/lib/apps/program';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { targetsOf, type App } from '@/lib/definitions/app';
import { limits } from '@/lib/limits';
import type { Checkpoints } from '../checkpoints/checkpoint-store';
import { toRowBlock } from '../datasets/row-block';
import type { TopicBatch } from '../engine/batch';
import { isHeld } from '../engine/clock';
import type { Output } from '../engine/outputs';
import { prepare } from '../engine/prepare';
import { hasDueTimers, type Moment } from '../engine/step';
import { distance, toBlocks } from '../topics/topic-log';
import { deliver, deliverOutbox, packDeliveries, type Delivery } from './delivery';
import { HEAD_KEY, readHead, type Head } from './head';
import { checkIdentities } from './identities';
import { rejectedKey } from './rejected';
import { currentRun, type AppRun } from './runs';
import type { Services } from './services';
import { StoredState } from './stored-state';
import type { Turn } from './supervised';

/** How often an idle app looks at the clock. */
const TICK_MS = 250;

/** Runs an app from its last checkpoint, until the turn ends or something fails. */
export async function runApp(services: Services, stored: StoredDefinition<App>, turn: Turn): Promise<void> {
  const run = await currentRun(services, stored);
  checkIdentities(services, run);
  const checkpoints = await services.checkpoints.take(run.id);
  const fieldNames = new Map<string, Set<string>>();
  for (const dataset of targetsOf(stored.definition, 'dataset'))
    await services.datasets.create({ dataset, run: run.id });
  await deliverOutbox(services, run, checkpoints);
  for (const dataset of targetsOf(stored.definition, 'dataset')) {
    const fields = await services.datasets.fields({ dataset, run: run.id });
    fieldNames.set(dataset, new Set(fields.map(({ name }) => name)));
  }
  const program = compileApp(stored.definition, services.installation);
  await new AppLoop(services, run, program, checkpoints, await readHead(checkpoints), fieldNames).go(turn);
}

/** Read, step, commit, deliver. One step is worked out while the one before it is being delivered. */
class AppLoop {
  private readonly state: StoredState;
  private delivering: Promise<void> = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly run: AppRun,
    private readonly program: Program,
    private readonly checkpoints: Checkpoints,
    private head: Head,
    private readonly fieldNames: Map<string, Set<string>>,
  ) {
    this.state = new StoredState(program, checkpoints);
  }

  async go(turn: Turn): Promise<void> {
    await this.publish(this.head.marksPassed === this.run.marks.length);
    turn.working();
    try {
      while (!turn.signal.aborted) await this.next(turn.signal);
    } finally {
      await this.delivering;
    }
  }

  private async next(signal: AbortSignal): Promise<void> {
    const { program, head } = this;
    const { progress } = head;
    // Timers that one step had no room for ring before any more is read.
    if (hasDueTimers(program, progress, { behind: [] })) return this.step([], { behind: [] });

    const mark = this.run.marks[head.marksPassed];
    if (mark && distance(progress.offsets, mark.offsets) === 0) {
      const moment = { behind: [], now: mark.tickedAt ?? undefined };
      return hasDueTimers(program, progress, moment) ? this.step([], moment) : this.passMark();
    }

    const options = { bytes: limits.stepBytes, waitMs: TICK_MS, signal, until: mark?.offsets };
    const { batches, behind } = await this.services.topics.read(program.topic, progress.offsets, options);
    const moment = { behind, now: behind.length === 0 && !mark ? Date.now() : undefined };
    if (batches.length > 0 || hasDueTimers(program, progress, moment)) await this.step(batches, moment);
    else await this.delivering;
  }

  private async step(batches: TopicBatch[], moment: Moment & { now?: number }): Promise<void> {
    const { program, head } = this;
    const prepared = batches.map((batch) => prepare(program, batch));
    const { progress, changes, outputs, rejected } = await this.state.step(head.progress, prepared, moment);

    const rows = this.state.accept(changes);
    rejected.forEach((event, index) => rows.set(rejectedKey(head.listed + index), JSON.stringify(event)));
    const isMidway =
      isHeld(progress.clock, moment.now ?? batches.at(-1)?.arrival ?? 0) ||
      hasDueTimers(program, progress, { behind: [] });
    const deliveries = outputs.flatMap((output) => this.deliveryOf(output, isMidway) ?? []);
    await this.commit(rows, deliveries, {
      progress,
      tickedAt: moment.now ?? head.tickedAt,
      holding: isMidway && (head.holding || deliveries.some((delivery) => 'topic' in delivery)),
      listed: head.listed + rejected.length,
    });
  }

  /** While this app is midway through a file, so are the apps that read its topics. */
  private deliveryOf({ type, target, removed, records }: Output, isMidway: boolean): Delivery | undefined {
    const { run, head } = this;
    if (type === 'dataset') {
      if (removed.length + records.length === 0) return undefined;
      return { dataset: target, rows: toRowBlock(removed, records, this.program.zone, this.fieldNames.get(target)!) };
    }
    const hasHadIt = run.marks.slice(head.marksPassed).some(({ topics }) => topics.includes(target));
    if (hasHadIt || (records.length === 0 && (isMidway || !head.holding))) return undefined;
    return {
      topic: target,
      events: toBlocks(records),
      file: isMidway || head.holding ? { id: run.id, more: isMidway } : undefined,
    };
  }

  private async commit(
    rows: Map<string, string | null>,
    deliveries: Delivery[],
    changes: Partial<Head>,
  ): Promise<void> {
    const sequence = this.head.sequence + 1;
    const outbox = deliveries.length > 0 ? { sequence, outputs: packDeliveries(deliveries) } : undefined;
    this.head = { ...this.head, ...changes, sequence, lastOutputs: outbox ? sequence : this.head.lastOutputs };
    await this.checkpoints.commit({ rows: rows.set(HEAD_KEY, JSON.stringify(this.head)), outbox });
    await this.delivering;
    if (!outbox) return;
    this.delivering = deliver(this.services, this.run, this.checkpoints, sequence, deliveries);
    // A failure is thrown where this is next awaited, and is not to count as unhandled meanwhile.
    this.delivering.catch(() => undefined);
  }

  private async passMark(): Promise<void> {
    const marksPassed = this.head.marksPassed + 1;
    await this.delivering;
    if (marksPassed === this.run.marks.length) await this.publish(true);
    await this.commit(new Map(), [], { marksPassed });
  }

  /** A dataset that has old figures keeps showing them until the rebuild has caught up. */
  private async publish(isCaughtUp: boolean): Promise<void> {
    const { datasets, datasetChanged } = this.services;
    const generations = await datasets.generations();
    for (const dataset of this.fieldNames.keys()) {
      const others = generations.filter((other) => other.dataset === dataset && other.run !== this.run.id);
      const keepsOld = !isCaughtUp && others.some(({ published }) => published);
      if (!keepsOld) await datasets.publish({ dataset, run: this.run.id });
      for (const other of others) if (!(keepsOld && other.published)) await datasets.drop(other);
      datasetChanged(dataset);
    }
  }
}
