import { limits } from '@/lib/limits';
import { momentsUpTo, type Cadence } from './cadence';
import type { Job, Tick } from './job';

/** The first and last of an unbroken run of moments. */
type Stretch = [first: number, last: number];

/** Which of a job's moments are done. */
export interface Agenda {
  /** When the job first ran. */
  began: number;
  /** The latest moment that it has stepped to. */
  at?: number;
  /** When the records began, as of that step. */
  begins?: number;
  /** The moments that have records, which a backtest leaves alone. */
  issued: Stretch[];
  backtested: Stretch[];
}

/** How far a job's datasets are complete, and when their records begin. */
export interface Closed {
  upTo: number;
  begins: number;
}

type Timing = Pick<Job, 'cadence' | 'past'>;

/** The step that takes the job towards the present, if a moment is due. */
export function nextTick({ cadence, past }: Timing, agenda: Agenda, closed: Closed, now: number): Tick | undefined {
  const count = past.as === 'replay' ? Math.max(1, past.moments) : 1;
  // A moment that gave nothing is still the latest, so older history gives it another chance.
  const isOwed = past.as === 'backtest' && agenda.issued.at(-1)?.[1] !== agenda.at && closed.begins < agenda.begins!;
  const due = momentsUpTo(cadence, closed.upTo, count, isOwed ? agenda.at! - 1 : (agenda.at ?? closed.begins));
  if (due.length === 0) return undefined;
  const isNews = (at: number): boolean =>
    (at > agenda.began || at === due.at(-1)) && now < Math.max(at + limits.newsMs, cadence.after(at));
  const isLive = isNews(due[0]);
  const moments = due.slice(0, past.perStep).filter((at) => isNews(at) === isLive);
  return { moments, mode: isLive ? 'live' : 'history', begins: closed.begins };
}

/** The moments that a backtest has yet to fill, oldest first. */
export function gapsOf({ cadence, past }: Timing, { at, issued, backtested }: Agenda, begins: number): number[] {
  if (past.as !== 'backtest' || at === undefined) return [];
  const done = [...issued, ...backtested];
  return momentsUpTo(cadence, at - 1, past.moments, begins).filter(
    (moment) => !done.some(([first, last]) => first <= moment && moment <= last),
  );
}

/** `filled` are the tick's moments that gave records. The others are tried again if older history is loaded. */
export function afterTick({ cadence, past }: Timing, agenda: Agenda, tick: Tick, filled: number[]): Agenda {
  const moved = tick.mode === 'backtest' ? agenda : { ...agenda, at: tick.moments.at(-1), begins: tick.begins };
  if (past.as === 'replay') return moved;
  const list = tick.mode === 'backtest' ? 'backtested' : 'issued';
  const stretches = joined(cadence, [...agenda[list], ...filled.map((moment): Stretch => [moment, moment])]);
  // No backtest reaches further back than this many stretches do.
  return { ...moved, [list]: stretches.slice(-limits.backtestPeriodsMax - 1) };
}

function joined(cadence: Cadence, stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const [first, last] of stretches.toSorted(([a], [b]) => a - b)) {
    const previous = result.at(-1);
    if (previous && first <= cadence.after(previous[1])) previous[1] = Math.max(previous[1], last);
    else result.push([first, last]);
  }
  return result;
}
