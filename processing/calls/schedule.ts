import { LRUCache } from 'lru-cache';
import type { ModelStatus, ScheduleCalls } from '@/lib/calls/schedule';
import type { StoredDefinition } from '@/lib/control/catalogue';
import type { Forecast } from '@/lib/definitions/forecast';
import { reportOn, type ForecastReport } from '@/lib/forecast/issuing/report';
import type { ForecastState } from '@/lib/forecast/issuing/state';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import { readOutside } from '../destinations/queues';
import { Runs } from '../runtime/runs';
import { previewForecast } from '../schedule/forecast/preview';
import { infoOf, recipeOf } from '../schedule/forecast/schedule';
import { schedule } from '../schedule/list';
import { statusOfJob } from '../schedule/status';
import type { Worker } from '../service';

/** Between forecasts, only late events change a score. */
const REPORT_MS = 60_000;

export function scheduleCalls(worker: Worker): ScheduleCalls {
  function forecastNamed(name: string): StoredDefinition<Forecast> {
    const all = worker.fleet.definitions('forecast');
    const found = all.find(({ definition }) => definition.name === name);
    if (found) return found;
    const names = all.map(({ definition }) => definition.name);
    throw new Problem(404, `There is no forecast “${name}”.${suggest(name, names)}`);
  }

  async function forecastStatus(name: string): Promise<ModelStatus[]> {
    const scheduled = schedule(worker, forecastNamed(name));
    const { checkpoints } = worker.services;
    const outside = await readOutside(checkpoints, await Runs.list(checkpoints), scheduled.stored.id);
    return Promise.all(
      scheduled.jobs.map(async (job, index) => ({
        model: job.part,
        outside: index === 0 ? outside : [],
        ...(await statusOfJob<ForecastState>(worker, scheduled, job)),
      })),
    );
  }

  const reports = new LRUCache<string, ForecastReport>({ max: 20, ttl: REPORT_MS });

  return {
    forecastStatus,
    previewForecast: (forecast) => previewForecast(worker, forecast),
    async forecastReport(name, request) {
      const { definition, revision } = forecastNamed(name);
      const statuses = await forecastStatus(name);
      const [{ at }] = statuses;
      if (at === null) return undefined;
      const key = JSON.stringify([revision, request, statuses]);
      const info = { ...infoOf(worker, definition), outages: recipeOf(worker, definition).outages };
      const report = reports.get(key) ?? (await reportOn(info, request, at, (query) => worker.queries.answer(query)));
      if (!reports.has(key)) reports.set(key, report);
      return report;
    },
  };
}
