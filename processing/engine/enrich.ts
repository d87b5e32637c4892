import type { EnrichProgram, Program } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import { reasonOf } from '@/lib/expressions/tree';
import type { Fields, Value } from '@/lib/records/value';
import { finishRecord, unfinishedOf } from './egress';
import { notSent, type Emitted } from './outputs';
import { finishPreparing } from './prepare';
import { addTo, type Progress } from './progress';
import type { Piece } from './slices';

export interface Questions {
  of: EnrichProgram;
  questions: Value[];
  /** Of the events that they are about. */
  arrivals: number[];
}

export type Answer = Value | Error;

/** An answer for an egress that is not to be waited for. The record is listed in `Emitted.later`, to be finished again. */
export const LATER = new Error('The answer is to follow.');

/** Work that stops to ask. The engine does no I/O, so whoever runs it finds the answers: one for each question. */
export type Asking = Generator<Questions, void, Answer[]>;

export function answerAll(asking: Asking, answer: (questions: Questions) => Answer[]): void {
  for (let next = asking.next([]); !next.done;) next = asking.next(answer(next.value));
}

/** Writes each step's answers into the records. `fail` is told of one that can go no further. */
function* enrich<Item extends { scope: Scope; isLater?: true }>(
  steps: EnrichProgram[],
  items: Item[],
  { drops }: Progress,
  fail: (item: Item, reason: string) => void,
): Generator<Questions, Item[], Answer[]> {
  for (const of of steps) {
    const asked: Questions = { of, questions: [], arrivals: [] };
    const isAsked: boolean[] = [];
    items = items.filter((item) => {
      try {
        const question = of.question(item.scope);
        isAsked.push(question !== null);
        if (question !== null) asked.arrivals[asked.questions.push(question) - 1] = item.scope.now;
        return true;
      } catch (error) {
        return fail(item, reasonOf(error));
      }
    });
    const answers = asked.questions.length > 0 ? yield asked : [];
    let next = 0;
    items = items.filter((item, index) => {
      const answer = isAsked[index] ? answers[next++] : null;
      if (answer === LATER) item.isLater = true;
      const hasFailed = answer instanceof Error && answer !== LATER;
      if (hasFailed && of.step.onFailure !== 'skip') return fail(item, `${of.step.as}: ${answer.message}`);
      if (hasFailed) addTo(drops, of.drops.failed, 1);
      else if (answer === null && !of.step.ai) addTo(drops, of.drops.noAnswer, 1);
      of.write(item.scope.record, answer instanceof Error ? null : answer);
      return true;
    });
  }
  return items;
}

/** Ends the stateless half, which an ingress that enriches breaks off once its events have their time and id. */
export function* enrichSlice(program: Program, slice: Piece[], progress: Progress): Asking {
  if (program.ingress.enrich.length === 0) return;
  const waiting = slice.flatMap(({ records }) =>
    records.flatMap((prepared) => (prepared.waiting ? { prepared, scope: prepared.waiting } : [])),
  );
  const enriched = yield* enrich(program.ingress.enrich, waiting, progress, ({ prepared }, reason) => {
    prepared.rejection = reason;
  });
  for (const { prepared, scope } of enriched) finishPreparing(program, prepared, scope);
}

/** Finishes the records of egresses that enrich. Their events are in the state by now, so a failure is the record's alone. */
export function* enrichOutputs(program: Pick<Program, 'egresses'>, emitted: Emitted, progress: Progress): Asking {
  for (const egress of program.egresses) {
    if (egress.enrich.length === 0) continue;
    const outputs = emitted.outputs.filter(({ type, target }) => type === egress.type && target === egress.target);
    const results = new Map<Fields, Fields[]>();
    const settle = (record: Fields, result: Fields[] | string): void => {
      if (typeof result === 'string') addTo(progress.drops, result, 1);
      results.set(record, typeof result === 'string' ? [] : result);
      addTo(progress.sent, egress.label, results.get(record)!.length - 1);
    };
    const fail = ({ record, scope }: { record: Fields; scope: Scope }, reason: string): void => {
      emitted.rejected.push(notSent(record, reason, scope.now));
      settle(record, egress.drops.failed);
    };

    const records = outputs.flatMap((output) => output.records);
    const own = records.flatMap((record): { record: Fields; scope: Scope; isLater?: true } | [] => {
      const unfinished = unfinishedOf(record);
      return unfinished?.egress === egress ? { record, scope: unfinished.scope } : [];
    });
    for (const item of yield* enrich(egress.enrich, own, progress, fail)) {
      if (item.isLater) (emitted.later ??= []).push({ egress, scope: { ...item.scope, record: item.record } });
      try {
        // A dataset gets the row at once, and again when it is whole.
        settle(item.record, item.isLater && egress.type !== 'dataset' ? [] : finishRecord(egress, item.scope));
      } catch (error) {
        fail(item, reasonOf(error));
      }
    }
    for (const output of outputs) output.records = output.records.flatMap((record) => results.get(record) ?? [record]);
  }
}
