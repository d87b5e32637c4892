import { DAY } from '@/lib/time/units';
import type { Run, Trial } from './backtest';
import { calendarOf, trendTerms, weekTerms, yearTerms, type Calendar } from './calendar-terms';
import { designOf, type Design } from './design';
import { Effects } from './effects';
import type { Frame } from './frame';
import { inputTerms } from './input-terms';
import type { Model } from './model';
import { withoutSpikes } from './outliers';
import { seasonalChange, seasonalDrift, seasonalMedian, smoothing } from './plain-models';
import { Regression } from './regression';
import { PLAIN, logScale, rootScale } from './scales';

interface Outcome {
  runs: Run[];
  effects: Effects;
  /** The values to judge the runs by: all but the spikes that nothing explains. */
  fair: Float64Array;
}

/** The first regression learns what inputs and holidays do. The other models see the series with that taken out. */
export function runModels(frame: Frame, trials: Trial[]): Outcome {
  const runOf = (model: Model, prior: number): Run => ({
    name: model.name,
    prior,
    paths: trials.map(({ origin, count }) => model.ahead(origin, count).map((value) => Math.max(value, frame.floor))),
  });
  const log = logScale(frame);
  const halfLife = Math.max(0.75 * frame.past, frame.stepMs < DAY ? 63 * frame.season : 0);
  const calendar = calendarOf(frame);
  const design = designFor(frame, calendar);
  const effects = new Effects(frame, design, log);
  const first = runOf(new Regression(frame, calendar, { design, scale: log, halfLife, effects }), 1);

  const unexplained = frame.values.map((value, period) => effects.remove(period, value));
  const plain: Frame = {
    ...frame,
    values: withoutSpikes({ ...frame, values: unexplained }),
    holiday: frame.holiday.map(() => false),
    inputs: [],
  };
  const plainCalendar = calendarOf(plain);
  const second = { design: designFor(plain, plainCalendar), scale: rootScale(frame), halfLife: 0.6 * halfLife };
  const others: [Model, prior: number][] = [
    [new Regression(plain, plainCalendar, second), 0.4],
    [seasonalChange(plain, log), 0.5],
    [seasonalDrift(plain, PLAIN), 0.3],
    [smoothing(plain, log), 0.5],
    [seasonalMedian(plain), 0.7],
  ];
  const runs = [first, ...others.map(([model, prior]) => runOf(effects.restoring(model), prior))];
  return {
    runs,
    effects,
    fair: frame.values.map((value, period) => (Number.isNaN(plain.values[period]) ? NaN : value)),
  };
}

function designFor(frame: Frame, calendar: Calendar): Design {
  const terms = [
    ...weekTerms(frame, calendar),
    ...trendTerms(frame),
    ...yearTerms(frame),
    ...inputTerms(frame, calendar),
  ];
  return designOf(terms, frame.times.length);
}
