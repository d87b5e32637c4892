import { namesAnOutcome, namesAReopening } from '@/lib/imports/cases';
import type { CaseFacts, CaseFields, StageFacts } from '@/lib/imports/profile';
import { limits } from '@/lib/limits';
import { pathReader } from '@/lib/records/paths';
import { textOf } from '@/lib/records/value';
import { eventOf, timeReader } from '../imports/dating';
import type { OnProgress, Spool } from '../imports/spool';
import { HASH_RANGE, quickHash } from './hashes';

/** A case's events, in the order of time. */
type Trace = { time: number; stage: string }[];

interface Tally {
  reaching: Trace[];
  /** The sum, over those cases, of how many events came before it. */
  place: number;
  /** The cases that go quiet there, and what they still log as they do. */
  resting: Set<Trace>;
  inItsWake: Set<string>;
  /** In how many cases each other stage comes after it. */
  later: Map<string, number>;
}

/** Systems log a few things in the wake of a decision. Within this share of a case's usual length, they are one moment. */
const MOMENT_SHARE = 0.002;
/** Of the cases that reach a stage, how many must rest there for it to be an ending; fewer, if it is named like one. */
const [RESTING_SHARE, RESTING_SHARE_IF_NAMED] = [0.9, 0.5];

/** A stage that comes after the ending in this share of its cases would mislead more than it tells. */
const TRAILING_SHARE = 0.2;

/** Learns from whole cases which stages end one. */
export function followCases(spool: Spool, fields: CaseFields, onProgress?: OnProgress): CaseFacts {
  const traces = sampleTraces(spool, fields, onProgress);
  const tallies = tally(traces);
  const stages = [...tallies]
    .sort(([, a], [, b]) => a.place / a.reaching.length - b.place / b.reaching.length)
    .map(([value, { reaching, resting, inItsWake, later }]): StageFacts => {
      const oftenLater = [...later].flatMap(([other, count]) =>
        count >= TRAILING_SHARE * tallies.get(other)!.reaching.length ? other : [],
      );
      return {
        value,
        cases: reaching.length,
        rests: resting.size,
        trailing: [...new Set([...inItsWake, ...oftenLater])],
      };
    });
  const moving = traces.filter((trace) => trace.some(({ stage }) => stage !== trace[0].stage)).length;
  return { ...fields, cases: traces.length, moving, stages, endings: endingsAmong(stages, tallies) };
}

function tally(traces: Trace[]): Map<string, Tally> {
  const lengthOf = (trace: Trace): number => trace.at(-1)!.time - trace[0].time;
  const moment = (MOMENT_SHARE * traces.reduce((sum, trace) => sum + lengthOf(trace), 0)) / traces.length;
  const tallies = new Map<string, Tally>();
  for (const trace of traces) {
    const lastAt = new Map(trace.map(({ stage }, index) => [stage, index]));
    for (const [value, index] of lastAt) {
      if (!tallies.has(value))
        tallies.set(value, { reaching: [], place: 0, resting: new Set(), inItsWake: new Set(), later: new Map() });
      const stage = tallies.get(value)!;
      const rests = trace.at(-1)!.time - trace[index].time <= moment;
      stage.reaching.push(trace);
      stage.place += trace.findIndex((event) => event.stage === value);
      if (rests) stage.resting.add(trace);
      for (const [other, at] of lastAt) {
        if (at > index) stage.later.set(other, (stage.later.get(other) ?? 0) + 1);
        if (at > index && rests) stage.inItsWake.add(other);
      }
    }
  }
  return tallies;
}

/** The fewest that account for the cases that ended: three steps logged with each approval are one ending. */
function endingsAmong(stages: StageFacts[], tallies: Map<string, Tally>): string[] {
  const likely = stages
    .filter(
      ({ value, cases, rests }) => rests >= cases * (namesAnOutcome(value) ? RESTING_SHARE_IF_NAMED : RESTING_SHARE),
    )
    .filter(({ value }) => !namesAReopening(value))
    .sort((a, b) => Number(namesAnOutcome(b.value)) - Number(namesAnOutcome(a.value)) || b.rests - a.rests);
  const ended = new Set<Trace>();
  const endings: string[] = [];
  for (const { value } of likely) {
    const { reaching, resting } = tallies.get(value)!;
    if ([...resting].filter((trace) => !ended.has(trace)).length * 2 <= resting.size) continue;
    endings.push(value);
    for (const trace of reaching) ended.add(trace);
  }
  return endings;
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
