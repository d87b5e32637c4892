import { egressesOf } from '@/lib/definitions/app';
import { BUILT_IN, forecastDataset, subjectOf, type Forecast } from '@/lib/definitions/forecast';
import { resolveMeasure } from '@/lib/definitions/named-measures';
import { emptyOf } from '@/lib/forecast/issuing/actuals';
import { readHistories, type Histories } from '@/lib/forecast/issuing/history';
import type { ForecastInfo } from '@/lib/forecast/issuing/info';
import type { Issued, Order } from '@/lib/forecast/issuing/issue';
import { outageOf } from '@/lib/forecast/issuing/outages';
import type { Recipe } from '@/lib/forecast/issuing/request';
import type { ForecastState } from '@/lib/forecast/issuing/state';
import { limits } from '@/lib/limits';
import { periodEnds } from '@/lib/schedule/cadence';
import type { Worker } from '../../service';
import { inThread } from '../pool';
import type { ScheduleOf, StandingJob } from '../scheduled';
import { outsideModel } from './outside';

type ForecastJob = StandingJob<ForecastState, Histories>;

type Model = (order: Order, signal: AbortSignal) => Promise<Issued[]>;

export function recipeOf({ fleet, services }: Pick<Worker, 'fleet' | 'services'>, forecast: Forecast): Recipe {
  const { dataset, every, horizon, holidays, band: level } = forecast;
  const [writer] = fleet.apps.flatMap(({ app }) =>
    egressesOf(app).flatMap(({ egress, operation }) => (egress.dataset === dataset ? { app, operation } : [])),
  );
  const timeZone = forecast.timeZone ?? writer?.app.timeZone ?? services.installation.timeZone;
  const { expression } = resolveMeasure(forecast.measure, fleet.measures.get(dataset));
  const empty = forecast.empty ?? emptyOf(expression, writer?.operation !== undefined);
  const outages = forecast.outages.map((outage) => outageOf(outage, timeZone));
  return { every, timeZone, horizon, holidays, level, outages, empty };
}

export function infoOf(worker: Pick<Worker, 'fleet' | 'services'>, forecast: Forecast): ForecastInfo {
  const { name, dataset, measure, format, where, time, every, by, horizon, band } = forecast;
  const { timeZone, empty } = recipeOf(worker, forecast);
  return { name, dataset, measure, format, where, time, every, by, horizon, band, timeZone, empty };
}

export const forecastSchedule: ScheduleOf<Forecast> = (worker, { definition: forecast }) => {
  const { name, egresses, backtest } = forecast;
  const recipe = recipeOf(worker, forecast);
  const builtIn: Model = (order, signal) => inThread('issueForecasts', order, signal);
  const outside = forecast.models.map((model): ForecastJob => {
    const job = jobOf(
      forecast,
      recipe,
      model,
      outsideModel(model, () => worker.services.catalogue.connection(model.connection)),
    );
    // Each step is paid for, so it is committed alone, and no edit has it done again.
    return { ...job, recipe: undefined, past: { ...job.past, perStep: 1 }, retryMs: limits.outsideModelRetryMs };
  });
  return {
    subject: [name, subjectOf(forecast)],
    timeZone: recipe.timeZone,
    jobs: [jobOf(forecast, recipe, { name: BUILT_IN, egresses, backtest }, builtIn), ...outside],
  };
};

function jobOf(
  forecast: Forecast,
  recipe: Recipe,
  { name, egresses, backtest }: Pick<Forecast, 'name' | 'egresses' | 'backtest'>,
  model: Model,
): ForecastJob {
  const rowsPerMoment = forecast.horizon * (forecast.by.length > 0 ? limits.forecastSeriesMax : 1);
  const perStep = Math.min(limits.backtestStridePeriods, Math.ceil(limits.backtestStrideRows / rowsPerMoment));
  return {
    part: name,
    keeps: forecastDataset(forecast.name),
    egresses,
    recipe: [recipe, forecast.inputs],
    cadence: periodEnds(recipe.every, recipe.timeZone),
    reads: [forecast.dataset],
    consults: forecast.inputs.map(({ dataset }) => dataset),
    follows: 'events',
    past: { as: 'backtest', moments: backtest, perStep },
    start: { series: 0, notes: [] },
    read: ({ moments }, _, ask) => readHistories({ ...forecast, timeZone: recipe.timeZone }, moments, ask),

    async step({ moments, mode }, _, { series, notes }, signal) {
      const bySeries: Issued[][] = [];
      for (const history of series)
        bySeries.push(await model({ recipe, history, moments, model: name, backtest: mode === 'backtest' }, signal));
      const made = bySeries.flat().filter((issued) => 'rows' in issued);
      const shortages = bySeries.flat().flatMap((issued) => ('shortage' in issued ? issued.shortage : []));
      const [nearest] = shortages.sort((a, b) => b.have - a.have);
      const short = nearest && { ...nearest, series: shortages.length };
      return {
        state: { method: made[0]?.method, series: made.length, short, notes },
        records: made.flatMap(({ rows }) => rows),
        barren: moments.filter((_, index) => bySeries.every((issued) => 'shortage' in issued[index])),
      };
    },
  };
}
