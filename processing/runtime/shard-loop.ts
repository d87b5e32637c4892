import { setImmediate } from 'node:timers/promises';
import type { Program } from '@/lib/apps/program';
import { limits } from '@/lib/limits';
import type { RejectedEvent } from '@/lib/link';
import type { Enrichment } from '../enrich/enrichment';
import type { LateTexts } from '../enrich/later/late-texts';
import { isHistory } from '../engine/batch';
import { isHeld } from '../engine/clock';
import { hasDueTimers } from '../engine/deadlines';
import { enrichOutputs, enrichSlice } from '../engine/enrich';
import type { Emitted } from '../engine/outputs';
import { addTo, type Progress } from '../engine/progress';
import { slicesOf, type Piece } from '../engine/slices';
import { log } from '../log';
import { distance, onlyPartitions, type Offsets } from '../topics/topic-log';
import { allDone } from '../wait';
import { Deliveries } from './deliveries';
import { deliver, packDeliveries, type Delivery, type Sender } from './delivery';
import { HEAD_KEY, type Head } from './head';
import type { Input } from './input';
import type { Orders } from './orders';
import { batchOf, type RejectedList } from './rejected';
import { partitionsOf, type AppRun, type Mark } from './runs';
import type { Services } from './services';
import { StoredState } from './stored-state';
import type { Turn } from './supervised';

/** How often an idle app looks at the clock. */
const TICK_MS = 250;

/** What one read gave. */
interface Intake {
  slices: Iterator<Piece[]>;
  /** The next slice, if a step has had to leave it. */
  left?: Piece[];
  /** By their positions, if they are rejected events that are given again. One step takes them all. */
  retried?: Map<number, RejectedEvent>;
  /** Absent if there was nothing. */
  lastArrival?: number;
  behind: number[];
  /** The clock's time, if that was all there is. */
  now?: number;
}

const NO_TIME: Pick<Intake, 'behind' | 'now'> = { behind: [] };

export interface Shard {
  services: Services;
  run: AppRun;
  shard: number;
  sender: Sender;
  program: Program;
  input: Input;
  enrichment: Enrichment;
  /** If an egress has an `ai` step. */
  texts?: LateTexts;
  rejected: RejectedList;
  orders: Orders;
  /** By dataset. */
  fieldNames: Map<string, Set<string>>;
  publish(): Promise<void>;
  showProgress(): void;
}

/** Read, step, commit, deliver. One step is worked out while the one before it is being committed and delivered. */
export class ShardLoop {
  private readonly state: StoredState;
  /** What the last step had no room for. */
  private unfinished?: Intake;
  private delivering: Promise<void> = Promise.resolve();

  constructor(
    private readonly of: Shard,
    private head: Head,
  ) {
    this.state = new StoredState(of.program, of.sender.checkpoints);
  }

  async go(turn: Turn): Promise<void> {
    try {
      for (let waitMs = 0; !turn.signal.aborted; waitMs = TICK_MS) {
        await this.next(waitMs, turn.signal);
        turn.working();
      }
    } finally {
      await this.delivering;
    }
  }

  private get marksAhead(): Mark[] {
    return this.of.run.marks[this.of.shard].slice(this.head.marksPassed);
  }

  private async next(waitMs: number, signal: AbortSignal): Promise<void> {
    const { program, run, shard, texts, orders } = this.of;
    const { progress } = this.head;
    if (texts) {
      texts.isLoading =
        this.unfinished !== undefined || this.marksAhead.length > 0 || isHeld(progress.clock, Date.now());
      if (texts.isReady) return this.addTexts(texts);
      if (!texts.isAgreed && this.head.writings < orders.writings)
        return this.commit(new Map(), [], { writings: orders.writings });
    }
    // Timers that one step had no room for ring before any more is taken in.
    if (hasDueTimers(program, progress, NO_TIME)) return this.step(undefined, signal);
    if (this.unfinished) return this.step(this.unfinished, signal);

    const [mark] = this.marksAhead;
    if (mark && distance(progress.offsets, onlyPartitions(mark.offsets, partitionsOf(run, shard))) === 0) {
      if (mark.time === null || mark.time <= (progress.clock.time ?? -Infinity)) return this.passMark();
      return this.commit(new Map(), [], { progress: { ...progress, clock: { ...progress.clock, time: mark.time } } });
    }

    if (!mark && this.head.retries < this.of.orders.retries) return this.retry(signal);

    const intake = await this.read(progress.offsets, waitMs, signal);
    if (intake.lastArrival !== undefined || hasDueTimers(program, progress, intake)) await this.step(intake, signal);
    else await this.delivering;
  }

  private async read(offsets: Offsets, waitMs: number, signal: AbortSignal): Promise<Intake> {
    const [mark] = this.marksAhead;
    const until = mark?.offsets;
    const { batches, behind } = await this.of.input.read(offsets, {
      bytes: limits.topicBatchBytes,
      waitMs,
      signal,
      until,
    });
    if (mark?.isPast) for (const batch of batches) batch.isPast = true;
    const now = behind.length === 0 && !until ? Date.now() : undefined;
    return { slices: slicesOf(this.of.program, batches, behind), lastArrival: batches.at(-1)?.arrival, behind, now };
  }

  /** Gives the next of the rejected events to the app again. Those that it still rejects are listed anew. */
  private async retry(signal: AbortSignal): Promise<void> {
    const { head, of } = this;
    const { order, next: from, upTo } = head.retrying ?? { order: of.orders.retries, next: 0, upTo: head.listed };
    await this.state.committed;
    if (!head.retrying) await of.sender.queues.sendRefusedAgain();
    const { events, next } = await of.rejected.rejectedFrom(from, upTo);
    const slices = slicesOf(of.program, [...events.values()].map(batchOf), []);
    const place = next < upTo ? { retrying: { order, next, upTo } } : { retrying: undefined, retries: order };
    await this.step({ slices, behind: [], retried: events }, signal, place);
  }

  private async addTexts(texts: LateTexts): Promise<void> {
    const { head, of } = this;
    const [rows, progress]: [Map<string, string | null>, Progress] = [new Map(), structuredClone(head.progress)];
    await this.state.committed;
    const { emitted, isHistory: history } = await texts.take(rows, progress);
    const deliveries = new Deliveries(of.services.topics, of.program, of.fieldNames);
    for (const each of emitted) await deliveries.add(each);
    of.rejected.update(rows, new Map(), deliveries.rejected, head.listed);
    const due = deliveries.finish(history ? { id: of.sender.id, more: head.holding, history } : undefined);
    await this.commit(rows, due, { progress, listed: head.listed + deliveries.rejected.length });
    await this.state.committed;
    texts.taken();
  }

  /** A step takes what there is: one event when traffic is light, and under load as much as its limits allow. */
  private async step(first: Intake | undefined, signal: AbortSignal, changes?: Partial<Head>): Promise<void> {
    const { head, state } = this;
    const { program, services, run, fieldNames, sender, enrichment, texts } = this.of;
    const step = state.begin(head.progress);
    const served = this.marksAhead.flatMap(({ topics }) => topics);
    const replays = new Map(Object.entries(run.replays));
    const divert = (target: string): string | undefined => (served.includes(target) ? replays.get(target) : target);
    const deliveries = new Deliveries(services.topics, program, fieldNames, divert);
    const jobs = new Map<string, string | null>();
    let history: boolean | undefined;
    const gather = async (emitted: Emitted): Promise<void> => {
      await enrichment.answerAll(enrichOutputs(program, emitted, step.progress), history ? 'all later' : 'later');
      texts?.note(jobs, emitted, divert, history ?? false);
      await deliveries.add(emitted);
    };
    const endsBy = performance.now() + limits.stepMs;
    const isFull = (): boolean =>
      step.changes.size + jobs.size + deliveries.rejected.length >= limits.stepRowsMax ||
      deliveries.bytes >= limits.stepBytes ||
      performance.now() > endsBy + limits.stepMs;

    let intake = first;
    let lastArrival = 0;
    while (intake) {
      this.unfinished = intake;
      lastArrival = intake.lastArrival ?? lastArrival;
      const slice = (intake.left ??= intake.slices.next().value as Piece[] | undefined);
      if (slice) {
        // The apps downstream are told of a whole step whether it is history.
        if (!intake.retried && history !== undefined && (isFull() || history !== isHistory(slice[0]))) break;
        [intake.left, history] = [undefined, isHistory(slice[0])];
        await enrichment.answerAll(enrichSlice(program, slice, step.progress), history ? 'spare' : 'call');
        await gather(await state.take(step, slice));
        // Lets queries, appends and the last step's delivery go on.
        await setImmediate();
        continue;
      }
      this.unfinished = undefined;
      const isMore = intake.lastArrival !== undefined && intake.behind.length > 0;
      if (!isMore || performance.now() > endsBy || hasDueTimers(program, step.progress, NO_TIME)) break;
      intake = await this.read(step.progress.offsets, 0, signal);
    }
    const moment = intake && !this.unfinished ? intake : NO_TIME;
    await gather(await state.take(step, moment));
    await gather(step.finish());

    const { progress } = step;
    await state.committed;
    const rows = state.accept(step);
    for (const [key, job] of jobs) rows.set(key, job);
    this.of.rejected.update(rows, first?.retried ?? new Map(), deliveries.rejected, head.listed);
    for (const [name, count] of Object.entries(deliveries.drops)) addTo(progress.drops, name, count);
    if (progress.lost > head.progress.lost)
      log.error(
        { topics: program.inputs, lost: progress.lost - head.progress.lost },
        'Records were deleted before they were read.',
      );
    const more =
      this.unfinished !== undefined ||
      isHeld(progress.clock, moment.now ?? (lastArrival || Date.now())) ||
      hasDueTimers(program, progress, NO_TIME);
    const file = more || head.holding || history ? { id: sender.id, more, ...(history && { history }) } : undefined;
    const due = deliveries.finish(file, head.holding && !more);
    await this.commit(rows, due, {
      ...changes,
      progress,
      holding: more && (head.holding || due.some((delivery) => 'topic' in delivery)),
      listed: head.listed + deliveries.rejected.length,
    });
  }

  private async commit(
    rows: Map<string, string | null>,
    deliveries: Delivery[],
    changes: Partial<Head>,
  ): Promise<void> {
    const { services, sender, input } = this.of;
    const sequence = this.head.sequence + 1;
    const outbox = deliveries.length > 0 ? { sequence, outputs: packDeliveries(deliveries) } : undefined;
    this.head = {
      ...this.head,
      ...changes,
      sequence,
      cursor: this.unfinished ? this.head.cursor : (input.cursor ?? 0),
      lastOutputs: outbox ? sequence : this.head.lastOutputs,
    };
    const { cursor } = this.head;
    rows.set(HEAD_KEY, JSON.stringify(this.head));
    const committed = (this.state.committed = this.state.committed.then(() =>
      sender.checkpoints.commit({ rows, outbox }),
    ));
    const previous = this.delivering;
    this.delivering = allDone([committed, previous]).then(async () => {
      input.committed?.(cursor);
      this.of.showProgress();
      if (outbox) await deliver(services, sender, sequence, deliveries);
    });
    // A failure is thrown where this is next awaited, and is not to count as unhandled meanwhile.
    this.delivering.catch(() => undefined);
    await previous;
  }

  private async passMark(): Promise<void> {
    await this.delivering;
    await this.commit(new Map(), [], { marksPassed: this.head.marksPassed + 1 });
    await this.delivering;
    if (this.marksAhead.length === 0) await this.of.publish();
  }
}
