import { namesAnOutcome } from '@/lib/imports/cases';
import type { CaseFacts, CaseFields, StageFacts } from '@/lib/imports/profile';
import { limits } from '@/lib/limits';
import { pathReader } from '@/lib/records/paths';
import { textOf } from '@/lib/records/value';
import { eventOf, timeReader } from '../imports/dating';
import type { OnProgress, Spool } from '../imports/spool';
import { HASH_RANGE, quickHash } from './hashes';

/** A case's events, in the order of time. */
type Trace = { time: number; stage: string }[];

/** Systems log a few things in the wake of a decision. Within this share of a case's usual length, they are one moment. */
const MOMENT_SHARE = 0.002;
/** Of the cases that reach a stage, how many must rest there for it to be an ending; fewer, if it is named like one. */
const [RESTING_SHARE, RESTING_SHARE_IF_NAMED] = [0.9, 0.5];

/** Learns from whole cases which stages end one. */
export function followCases(spool: Spool, fields: CaseFields, onProgress?: OnProgress): CaseFacts {
  const traces = sampleTraces(spool, fields, onProgress);
  const lengthOf = (trace: Trace): number => trace.at(-1)!.time - trace[0].time;
  const moment = (MOMENT_SHARE * traces.reduce((sum, trace) => sum + lengthOf(trace), 0)) / traces.length;

  const seen = new Map<string, { cases: number; place: number; resting: Set<Trace>; trailing: Set<string> }>();
  let moving = 0;
  for (const trace of traces) {
    const lastAt = new Map(trace.map(({ stage }, index) => [stage, index]));
    if (lastAt.size > 1) moving++;
    for (const [value, index] of lastAt) {
      const stage = seen.get(value) ?? { cases: 0, place: 0, resting: new Set(), trailing: new Set() };
      seen.set(value, stage);
      stage.cases++;
      stage.place += trace.findIndex((event) => event.stage === value);
      if (trace.at(-1)!.time - trace[index].time > moment) continue;
      stage.resting.add(trace);
      for (const [other, at] of lastAt) if (at > index) stage.trailing.add(other);
    }
  }

  const ordered = [...seen].sort(([, a], [, b]) => a.place / a.cases - b.place / b.cases);
  const stages = ordered.map(([value, { cases, resting, trailing }]): StageFacts => ({
    value,
    cases,
    rests: resting.size,
    trailing: [...trailing],
  }));

  // The fewest that account for the cases that ended: three steps logged with each approval are one ending.
  const ended = new Set<Trace>();
  const endings: string[] = [];
  const likely = stages
    .filter(
      ({ value, cases, rests }) => rests >= cases * (namesAnOutcome(value) ? RESTING_SHARE_IF_NAMED : RESTING_SHARE),
    )
    .sort((a, b) => Number(namesAnOutcome(b.value)) - Number(namesAnOutcome(a.value)) || b.rests - a.rests);
  for (const { value } of likely) {
    const { resting } = seen.get(value)!;
    if ([...resting].filter((trace) => !ended.has(trace)).length * 2 <= resting.size) continue;
    endings.push(value);
    for (const trace of resting) ended.add(trace);
  }
  return { ...fields, cases: traces.length, moving, stages, endings };
}

/** Keeps the cases whose hash is below a bar that halves whenever they have too many events. None, if the stage is no stage. */
function sampleTraces(spool: Spool, { key, stage, time }: CaseFields, onProgress?: OnProgress): Trace[] {
  const [readKey, readStage] = [key, stage].map((name) => pathReader(name.split('.')));
  const timeOf = timeReader({ time, timeZone: 'UTC' });
  const traces = new Map<number, Trace>();
  const values = new Map<string, string>();
  let [bar, kept] = [HASH_RANGE, 0];

  for (const line of spool.lines(onProgress)) {
    const event = eventOf(line);
    const [id, value] = event ? [readKey(event) ?? null, readStage(event) ?? null] : [null, null];
    if (id === null || value === null) continue;
    const [hash, text] = [quickHash(textOf(id)), textOf(value)];
    const at = hash < bar ? timeOf(event) : undefined;
    if (at === undefined) continue;
    if (!values.has(text) && values.set(text, text).size > limits.profileStagesMax) return [];
    if (!traces.has(hash)) traces.set(hash, []);
    traces.get(hash)!.push({ time: at, stage: values.get(text)! });
    for (kept++; kept > limits.profileCaseEventsMax;) {
      bar /= 2;
      for (const [each, trace] of traces) if (each >= bar && traces.delete(each)) kept -= trace.length;
    }
  }
  return [...traces.values()].map((trace) => trace.sort((a, b) => a.time - b.time));
}
