import { forecastDataset } from '@/lib/definitions/forecast';
import { limits } from '@/lib/limits';
import { periodEnds } from '@/lib/schedule/cadence';
import type { Job, Outcome, Tick } from '@/lib/schedule/job';
import { advance, type Advance, type Advanced } from './advance';
import { pastPeriods, periodsUpTo } from './calendar';
import { readPeriods, type Readings } from './readings';
import type { Rule } from './rule';
import { startingState, type AlertState } from './state';

export type AlertInput = Readings & Partial<Pick<Advance, 'hushes' | 'quietUpTo'>>;

export interface AlertJob extends Job<AlertState, AlertInput> {
  step(tick: Tick, state: AlertState, input: AlertInput, signal: AbortSignal): Promise<Outcome<AlertState> & Advanced>;
}

export interface JobOptions extends Partial<Pick<Advance, 'run' | 'isTraced'>> {
  began?: number;
  /** Does a large step elsewhere, on a copy. */
  aside?(work: Advance, signal: AbortSignal): Promise<Advanced>;
}

/** Finds a rule's incidents, live or in a backtest. It tells nobody. */
export function alertJob(rule: Rule, { run = '', began = 0, isTraced, aside }: JobOptions = {}): AlertJob {
  const { dataset, every, timeZone, when } = rule.watched;
  return {
    cadence: periodEnds(every, timeZone),
    reads: [dataset],
    consults: when.type === 'forecast' ? [forecastDataset(when.forecast)] : [],
    // Where records come in loads, event time stops with them, and that is the very thing to be told of.
    follows: when.type === 'silence' ? 'clock' : 'events',
    past: { as: 'replay', moments: pastPeriods(rule.watched), perStep: limits.alertStridePeriods },
    start: startingState(began),
    read: ({ moments, begins }, _, ask) => readPeriods(rule, periodsUpTo(rule.watched, moments), begins, ask),

    async step({ moments }, state, { hushes = {}, quietUpTo = Infinity, ...readings }, signal) {
      const work = {
        rule,
        run,
        state,
        periods: periodsUpTo(rule.watched, moments),
        readings,
        hushes,
        quietUpTo,
        isTraced,
      };
      const isLarge = moments.length * readings.cells.size > limits.alertInlineValuesMax;
      const done = aside && isLarge ? await aside(work, signal) : advance({ ...work, state: structuredClone(state) });
      return { ...done, records: [] };
    },
  };
}
