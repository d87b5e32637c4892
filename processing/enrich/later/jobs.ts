import type { EgressProgram } from '@/lib/apps/program';
import { limits } from '@/lib/limits';
import type { Fields } from '@/lib/records/value';
import type { CheckpointReader, Checkpoints } from '../../checkpoints/checkpoint-store';
import type { Unfinished } from '../../engine/egress';
import { keySafe } from '../../engine/state-keys';
import { storeFields, type StoredFields } from '../../engine/stored-value';
import { sortable } from '../../runtime/row-keys';

/** A record that waits for its text, in the checkpoint of the step that made it. */
export interface Job {
  /** The egress's label, and where it was sending then. */
  egress: string;
  address: string;
  record: StoredFields;
  envelope?: Fields;
  arrival: number;
  isHistory: boolean;
}

/** Each is a range of rows, in order of event time, that point at jobs. `passed`: rows that no model has answered about. */
export type Line = 'live' | 'history' | 'passed';

export interface Place {
  key: string;
  job: string;
  /** The record's `_id`. */
  id: string;
}

export type Rows = Map<string, string | null>;

const [JOBS, OWED, PLACES] = ['!later|', '!later|owed|', '!place|'];
const TIME_ORIGIN = 2 ** 48;

export const hasLateText = ({ enrich }: EgressProgram): boolean => enrich.some(({ step }) => step.ai);

/** A dataset's row has one job, for its latest version. Anything else is owed each. */
export const rowJobKey = ({ label }: EgressProgram, id: string): string => `${JOBS}row|${label}|${keySafe(id)}`;

export function movedTo(line: Line, { key }: Place): string {
  return PLACES + line + key.slice(key.indexOf('|', PLACES.length));
}

/** Gives the line that it joins. */
export function addJob(
  rows: Rows,
  { egress, scope }: Unfinished,
  address: string,
  isHistory: boolean,
  now: number,
): Line {
  const { _id, _time, _end, _version } = scope.record;
  const id = _id as string;
  const happened = Number(_end ?? (_version === undefined ? _time : scope.now));
  const line = isHistory || now - happened > limits.textIsHistoryAfterMs ? 'history' : 'live';
  const key =
    egress.type === 'dataset'
      ? rowJobKey(egress, id)
      : `${OWED}${egress.label}|${address}|${keySafe(id)}|${sortable(Number(_version ?? 0))}`;
  const { envelope, now: arrival } = scope;
  const job: Job = { egress: egress.label, address, record: storeFields(scope.record), envelope, arrival, isHistory };
  rows.set(key, JSON.stringify(job));
  rows.set(`${PLACES}${line}|${sortable(Number(_time) + TIME_ORIGIN)}|${key}`, JSON.stringify([key, id]));
  return line;
}

export const endOf = (line: Line): string => `${PLACES}${line}|~`;

/** Oldest first, or with `before` newest first. */
export async function readLine(store: CheckpointReader, line: Line, limit: number, before?: string): Promise<Place[]> {
  const from = `${PLACES}${line}|`;
  const rows = await store.scan({ from, to: before ?? endOf(line), limit, reverse: before !== undefined });
  return rows.map(([key, json]) => {
    const [job, id] = JSON.parse(json) as [string, string];
    return { key, job, id };
  });
}

/** A page at a time. */
export async function* newestIn(store: CheckpointReader, line: Line): AsyncGenerator<Place> {
  for (let before = endOf(line); ;) {
    const places = await readLine(store, line, 1000, before);
    if (places.length === 0) return;
    yield* places;
    before = places.at(-1)!.key;
  }
}

/** Whether a topic or an outside system is still waiting for a record. */
export async function owesText(store: CheckpointReader): Promise<boolean> {
  return (await store.scan({ from: OWED, to: `${OWED.slice(0, -1)}}`, limit: 1 })).length > 0;
}

/** A rebuild takes those records as sent, so the new run has to see to them. */
export async function carryOwed(from: CheckpointReader, openNext: () => Promise<Checkpoints>): Promise<void> {
  if (!(await owesText(from))) return;
  const next = await openNext();
  for (const line of ['live', 'history'] as const) {
    for await (const { key, job, id } of newestIn(from, line)) {
      const [json] = job.startsWith(OWED) ? await from.get([job]) : [];
      if (json)
        await next.commit({
          rows: new Map([
            [job, json],
            [key, JSON.stringify([job, id])],
          ]),
        });
    }
  }
}
