import { reasonOf } from '@/lib/expressions/tree';
import type { RejectedEvent } from '@/lib/link';
import { noteEvents, noteFilePart } from './clock';
import { scheduleForgetting } from './expiry';
import { takeKeyed } from './keyed-rows';
import { place } from './placement';
import { movesTime, type Prepared, type PreparedBatch } from './prepare';
import { addTo } from './progress';
import { keySafe, stateKeys } from './state-keys';
import type { Workspace } from './workspace';

/** Counts each record as exactly one thing, and takes in those that are new and sound. */
export function takeBatch(work: Workspace, batch: PreparedBatch): void {
  const { progress, draft, outputs } = work;
  const { counts } = progress;
  const { partition } = batch;
  const processedBefore = counts.processed;
  let newest = -Infinity;

  function list(
    kind: RejectedEvent['kind'],
    { offset, arrival = batch.arrival, value, key, headers, unreadable }: Prepared['record'],
    reason: string,
  ): void {
    outputs.rejected.push({
      kind,
      partition,
      offset,
      arrival: new Date(arrival).toISOString(),
      reason,
      event: value ?? '',
      ...(batch.topic !== undefined && { topic: batch.topic }),
      ...(typeof key === 'string' && { key }),
      ...(headers && { headers }),
      ...(unreadable !== undefined && { isUnreadable: true }),
      ...(outputs.isHistory && { isHistory: true }),
    });
  }

  if (batch.lost) {
    progress.lost += batch.lost;
    const reason = `${batch.lost} records were deleted from the topic, by its retention or by hand, before they were read.`;
    list('lost', { offset: progress.offsets[partition] ?? 0, value: null }, reason);
  }
  if (batch.isReplay) {
    counts.received -= batch.records.length;
    counts.rejected -= batch.records.length;
  } else progress.offsets[partition] = batch.next;
  const storedArrival = batch.isReplay ? undefined : batch.records.at(-1)?.record.arrival;
  if (storedArrival !== undefined) progress.clock.readDelayMs = Math.max(0, batch.arrival - storedArrival);
  const firstNew = firstNewOffset(work, batch);
  if (firstNew >= batch.next) return;

  for (const prepared of batch.records) {
    const { record } = prepared;
    if (record.offset < firstNew) continue;
    const arrival = record.arrival ?? batch.arrival;
    counts.received++;
    if (isDuplicate(work, prepared, arrival)) {
      counts.duplicate++;
      continue;
    }
    if (!prepared.events && prepared.rejection === undefined) {
      counts.filtered++;
      if (record.value === null) addTo(progress.drops, TOMBSTONES, 1);
      continue;
    }
    const rejection = prepared.rejection ?? tryEvent(work, prepared, arrival);
    if (rejection === undefined) {
      counts.processed++;
      progress.events += prepared.events!.length;
      if (prepared.time > newest && movesTime(prepared, batch.arrival)) newest = prepared.time;
      if (outputs.late.length > 0) list('late', record, outputs.late[0]);
      draft.keep();
      outputs.keep();
    } else {
      counts.rejected++;
      list('rejected', record, rejection);
      draft.takeBack();
      outputs.takeBack();
    }
  }

  if (batch.isReplay) return;
  if (counts.processed > processedBefore || typeof batch.newest === 'number') {
    noteEvents(progress.clock, partition, batch.newest ?? newest, batch.arrival);
  }
  if (batch.file) noteFilePart(progress.clock, batch.file, batch.arrival);
}

const TOMBSTONES = 'ingress: tombstone';

/** A write that is sent again starts from its beginning, so what has been seen of a writer is one place in one write. */
function firstNewOffset({ draft }: Workspace, { origin, partition, next }: PreparedBatch): number {
  if (!origin) return -1;
  const key = stateKeys.lastWrite(partition, keySafe(origin.writer));
  const [sequence, seen] = draft.get<[number, number]>(key) ?? [origin.sequence, 0];
  if (origin.sequence < sequence || (origin.isKey && origin.sequence !== sequence)) return Infinity;
  const firstNew = origin.base + (origin.sequence === sequence ? seen : 0);
  if (firstNew < next) draft.set(key, [origin.sequence, next - origin.base]);
  draft.keep();
  return firstNew;
}

function isDuplicate({ draft, program }: Workspace, { seenId }: Prepared, arrival: number): boolean {
  const seenAt = seenId === undefined ? undefined : draft.get<number>(seenId);
  return seenAt !== undefined && arrival - seenAt < (program.rememberMs ?? Infinity);
}

/** Gives the reason if the event is to be rejected. */
function tryEvent(work: Workspace, { seenId, events, time }: Prepared, arrival: number): string | undefined {
  const { program, outputs } = work;
  if (seenId !== undefined) {
    work.draft.set(seenId, program.rememberMs === undefined ? 1 : arrival);
    scheduleForgetting(work, seenId, arrival);
  }
  if (events!.length === 0) outputs.drop('ingress: empty list');
  try {
    for (const { scope, keys, sent } of events!) {
      for (let index = 0; index < sent.length; index++) {
        const result = sent[index];
        if (result === undefined) takeKeyed(work, program.ingress.egresses[index], scope, time);
        else outputs.send(program.ingress.egresses[index], result);
      }
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index];
        const context = program.contexts[index];
        if (key === null) outputs.drop(context.drops.nullKey);
        else for (const operation of context.operations) place({ work, operation, key, scope, time });
      }
    }
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}
