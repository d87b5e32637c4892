import type { OperationProgram } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import { setField, type Fields } from '@/lib/records/value';
import { aggregators } from './aggregates';
import { keyText, type Key } from './prepare';
import { restore, store, type StoredValue } from './stored-value';
import type { Workspace } from './workspace';

/** The state behind one summary. */
export interface Summary {
  /** Unique in the app. */
  number: number;
  key: StoredValue[];
  time: number;
  end: number | null;
  events: number;
  version: number;
  /** Event time has passed its window's end, or its timeout. */
  expired: boolean;
  /** When its timer rings. That may be too soon, and it is then set again. */
  timer: number | null;
  /** The arrival of its latest event. */
  arrival: number;
  /** One for each aggregate. */
  states: unknown[];
  /** One for each egress: how many rows it has in a dataset, or 1 if it has been sent once. */
  sent: number[];
  /** For a reused key: the time of the event that opened this use. */
  opened: number | undefined;
  /** For a session: the `_id` that its dataset rows have, which an earlier event changes. */
  shownAs: string | undefined;
  /** For a session that can be forgotten: the numbers of those merged into it. */
  absorbed: number[] | undefined;
}

export function openSummary(
  work: Workspace,
  operation: OperationProgram,
  key: Key,
  time: number,
  end: number | null,
): Summary {
  return {
    number: work.progress.summaries++,
    key: key.parts.map(store),
    time,
    end,
    events: 0,
    version: 0,
    expired: false,
    timer: null,
    arrival: work.now,
    states: operation.aggregates.map(() => null),
    sent: operation.egresses.map(() => 0),
    opened: undefined,
    shownAs: undefined,
    absorbed: undefined,
  };
}

/** A copy to change. Written out, so that summaries read from the store have the same shape as new ones. */
export function nextVersion(summary: Summary): Summary {
  return {
    number: summary.number,
    key: summary.key,
    time: summary.time,
    end: summary.end,
    events: summary.events,
    version: summary.version + 1,
    expired: summary.expired,
    timer: summary.timer,
    arrival: summary.arrival,
    states: summary.states.slice(),
    sent: summary.sent,
    opened: summary.opened,
    shownAs: summary.shownAs,
    absorbed: summary.absorbed,
  };
}

export function statusOf(operation: OperationProgram, { end, expired }: Summary): 'open' | 'completed' | 'timedOut' {
  if (operation.window) return expired ? 'completed' : 'open';
  return end !== null ? 'completed' : expired ? 'timedOut' : 'open';
}

export function idOf(work: Workspace, operation: OperationProgram, summary: Summary): string {
  const start = operation.window ? summary.time : summary.opened;
  const id = keyText(summary.key.map(restore)) + (start === undefined ? '' : `@${new Date(start).toISOString()}`);
  // After a summary is forgotten its key can open another, which must not replace the stored row.
  return work.program.rememberMs === undefined || operation.window ? id : `${id}~${summary.number}`;
}

/** The summary as users see it, ready for an egress's expressions. */
export function scopeOf(work: Workspace, operation: OperationProgram, summary: Summary): Scope {
  const record: Fields = {};
  operation.keyNames.forEach((name, index) => setField(record, name, restore(summary.key[index])));
  record._id = idOf(work, operation, summary);
  record._time = new Date(summary.time);
  record._end = summary.end === null ? null : new Date(summary.end);
  record._status = statusOf(operation, summary);
  record._events = summary.events;
  record._version = summary.version;

  let estimates: Set<string> | undefined;
  const aggregates = operation.aggregates.map(({ name, share, field }, index) => {
    const aggregator = aggregators[name];
    const state = summary.states[index];
    if (state === null) return aggregator.empty ?? null;
    if (aggregator.isEstimate?.(state)) (estimates ??= new Set()).add(field);
    return aggregator.result(state, share);
  });
  const scope = { record, now: summary.arrival, aggregates };
  for (const { name, evaluate } of operation.fields) setField(record, name, evaluate(scope));
  if (estimates) record._estimates = [...estimates];
  return scope;
}
