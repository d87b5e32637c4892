import type { RejectedGroup } from '@/lib/calls/apps';
import { limits } from '@/lib/limits';
import type { RejectedEvent } from '@/lib/link';
import type { CheckpointReader, CheckpointStore } from '../checkpoints/checkpoint-store';
import type { TopicBatch } from '../engine/batch';
import { sortable } from './row-keys';
import { shardsOf, type AppRun } from './runs';

const PREFIX = '!rejected|';
const REASONS_KEY = '!reasons';
const EXAMPLES = 3;
const OTHER = 'Other reasons';

const rejectedKey = (position: number): string => PREFIX + sortable(position);

interface Reason extends Omit<RejectedGroup, 'examples'> {
  /** The positions of its latest events. */
  latest: number[];
}

/** Without what differs from one event to the next. */
function patternOf(reason: string): string {
  if (reason.startsWith('This is not JSON')) return 'This is not JSON.';
  return reason
    .replace(/“.*”/s, '“…”')
    .replace(/(?<![\w.])\d{4,}\b/g, '…')
    .slice(0, 300);
}

/** One shard's rejected events, and their counts by reason. It writes rows for the shard's checkpoint. */
export class RejectedList {
  private constructor(
    private readonly checkpoints: CheckpointReader,
    private reasons: Reason[],
  ) {}

  static async open(checkpoints: CheckpointReader): Promise<RejectedList> {
    const [stored = '[]'] = await checkpoints.get([REASONS_KEY]);
    return new RejectedList(checkpoints, JSON.parse(stored) as Reason[]);
  }

  /** Takes out the events that were given again, and lists the new ones from position `next`. */
  update(
    rows: Map<string, string | null>,
    taken: Map<number, RejectedEvent>,
    added: RejectedEvent[],
    next: number,
  ): void {
    if (taken.size + added.length === 0) return;
    for (const [position, event] of taken) {
      const reason = this.reasonFor(event);
      reason.count--;
      reason.latest = reason.latest.filter((other) => other !== position);
      rows.set(rejectedKey(position), null);
    }
    added.forEach((event, index) => {
      const reason = this.reasonFor(event);
      reason.count++;
      reason.latest = [next + index, ...reason.latest].slice(0, EXAMPLES);
      rows.set(rejectedKey(next + index), JSON.stringify(event));
    });
    this.reasons = this.reasons.filter(({ count }) => count > 0);
    rows.set(REASONS_KEY, JSON.stringify(this.reasons));
  }

  /** Some of those from one position up to another, by position, and where to go on from. Others were taken in. */
  async rejectedFrom(from: number, upTo: number): Promise<{ events: Map<number, RejectedEvent>; next: number }> {
    const next = Math.min(upTo, from + limits.retriedPerStepMax);
    const rows = await this.checkpoints.scan({
      from: rejectedKey(from),
      to: rejectedKey(next),
      limit: next - from + 1,
    });
    const listed = rows.map(
      ([key, json]) => [parseInt(key.slice(PREFIX.length), 16), JSON.parse(json) as RejectedEvent] as const,
    );
    return { events: new Map(listed.filter(([, { kind }]) => kind === 'rejected')), next };
  }

  async groups(): Promise<RejectedGroup[]> {
    return Promise.all(
      this.reasons.map(async ({ latest, ...group }) => {
        const rows = await this.checkpoints.get(latest.map(rejectedKey));
        return { ...group, examples: rows.flatMap((json) => (json ? (JSON.parse(json) as RejectedEvent) : [])) };
      }),
    );
  }

  private reasonFor({ kind, reason: full }: RejectedEvent): Reason {
    const find = (words: string): Reason | undefined =>
      this.reasons.find((each) => each.kind === kind && each.reason === words);
    const pattern = patternOf(full);
    const reason =
      find(pattern) || !(find(OTHER) || this.reasons.length >= limits.rejectedReasonsMax) ? pattern : OTHER;
    return find(reason) ?? this.reasons[this.reasons.push({ kind, reason, count: 0, latest: [] }) - 1];
  }
}

/** The event as its topic gave it. */
export function batchOf(event: RejectedEvent): TopicBatch {
  const { partition, offset, topic, key, headers } = event;
  const unreadable = event.isUnreadable && event.reason;
  const records = [{ offset, value: event.event, key, headers, unreadable }];
  return {
    partition,
    topic,
    arrival: Date.parse(event.arrival),
    records,
    next: offset + 1,
    isReplay: true,
    isPast: event.isHistory,
  };
}

/** Newest first. */
export async function readRejected(store: CheckpointStore, run: AppRun, limit: number): Promise<RejectedEvent[]> {
  const range = { from: PREFIX, to: `${PREFIX}~`, limit, reverse: true };
  const shards = await Promise.all(shardsOf(store, run).map((shard) => shard.scan(range)));
  const events = shards.flat().map(([, json]) => JSON.parse(json) as RejectedEvent);
  return events.sort((a, b) => Date.parse(b.arrival) - Date.parse(a.arrival)).slice(0, limit);
}

/** The commonest first. */
export async function readRejectedGroups(store: CheckpointStore, run: AppRun): Promise<RejectedGroup[]> {
  const shards = await Promise.all(
    shardsOf(store, run).map(async (shard) => (await RejectedList.open(shard)).groups()),
  );
  const merged = new Map<string, RejectedGroup>();
  for (const group of shards.flat()) {
    const key = `${group.kind} ${group.reason}`;
    merged.set(key, { ...group, count: group.count + (merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()].sort((a, b) => b.count - a.count);
}
