import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { Periods } from '@/lib/time/periods';
import { DAY, SPAN_HELP, WEEK, parseSpan, type Span } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { blend, errorsOf, sharesOf, trialsOf, type Run } from './backtest';
import { bandOf } from './band';
import { YEAR, frameOf } from './frame';
import { runModels } from './models';
import { withoutOutages } from './outliers';
import { withoutShifts } from './shifts';
import type { ForecastRequest, ForecastResult, ForecastStep } from './types';

/** How many past periods are worth giving to `forecast`. It ignores older ones. */
export function historyWanted(every: string): number {
  const { ms } = stepOf(every);
  const wanted = ms < DAY ? 12 * WEEK : ms < WEEK ? 3 * YEAR : 12 * YEAR;
  return Math.min(Math.max(Math.ceil(wanted / ms), 60), limits.forecastHistoryPeriodsMax);
}

/** Forecasts the periods after `values`, from nothing but the request. */
export function forecast(request: ForecastRequest): ForecastResult {
  const { every, horizon, level = 0.8 } = request;
  if (!Number.isInteger(horizon) || horizon < 1 || horizon > limits.forecastLeadPeriodsMax)
    throw new Problem(400, `The horizon must be a whole number of periods from 1 to ${limits.forecastLeadPeriodsMax}.`);
  if (!(level > 0 && level < 1)) throw new Problem(400, 'The band’s level must be between 0 and 1, such as 0.8.');
  const given = frameOf(request, new Periods(stepOf(every), Zone.named(request.timeZone)), historyWanted(every));
  const have = given.values.filter((value, period) => Number.isFinite(value) || given.closed[period]).length;
  const need = limits.forecastHistoryPeriodsMin;
  if (have < need) return { status: 'too-little-history', have, need };
  const times = given.times.slice(given.past);
  if (!given.values.some(Number.isFinite))
    return { status: 'ready', method: 'always zero', steps: times.map(closedStep) };

  let frame = given;
  for (const clean of [withoutOutages, withoutShifts]) frame = { ...frame, values: clean(frame) };
  const trials = trialsOf(frame);
  const { runs, effects, fair } = runModels(frame, [...trials, { origin: frame.past, count: horizon }]);
  const errors = errorsOf(runs, trials, { ...frame, values: fair });
  const shares = sharesOf(runs, errors);
  // A trial has no say in the blend that it tests.
  const tried = trials.map((_, trial) => blend(runs, sharesOf(runs, errors, trial), trial));
  const band = bandOf(frame, trials, tried, level);
  const steps = Array.from(blend(runs, shares, trials.length), (value, lead): ForecastStep => {
    if (frame.closed[frame.past + lead]) return closedStep(times[lead]);
    const [low, high] = band(value, lead);
    return { time: times[lead], value, low, high, drivers: effects.drivers(frame.past + lead, value) };
  });
  return { status: 'ready', method: nameOf(runs, shares), steps };
}

function stepOf(every: string): Span {
  const step = parseSpan(every);
  if (!step?.ms) throw new Problem(400, `“${every}” is not a step. ${SPAN_HELP}`);
  return step;
}

function closedStep(time: number): ForecastStep {
  return { time, value: 0, low: 0, high: 0, drivers: [] };
}

const list = new Intl.ListFormat('en-GB');

/** The models with a real say, the largest first. */
function nameOf(runs: Run[], shares: number[]): string {
  const ranked = runs.map(({ name }, run) => ({ name, share: shares[run] })).sort((a, b) => b.share - a.share);
  return list.format(new Set(ranked.filter(({ share }) => share >= 0.15).map(({ name }) => name)));
}
