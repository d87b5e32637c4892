import type { ScheduleCalls } from '@/lib/calls/schedule';
import type { StoredDefinition } from '@/lib/control/catalogue';
import type { Forecast } from '@/lib/definitions/forecast';
import type { ForecastState } from '@/lib/forecast/issuing/state';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import { schedule } from '../schedule/list';
import { statusOfJob } from '../schedule/status';
import type { Worker } from '../service';

export function scheduleCalls(worker: Worker): ScheduleCalls {
  function forecastNamed(name: string): StoredDefinition<Forecast> {
    const all = worker.fleet.definitions('forecast');
    const found = all.find(({ definition }) => definition.name === name);
    if (found) return found;
    const names = all.map(({ definition }) => definition.name);
    throw new Problem(404, `There is no forecast “${name}”.${suggest(name, names)}`);
  }

  return {
    async forecastStatus(name) {
      const scheduled = schedule(worker, forecastNamed(name));
      return Promise.all(
        scheduled.jobs.map(async (job) => ({
          model: job.part,
          ...(await statusOfJob<ForecastState>(worker, scheduled, job)),
        })),
      );
    },
  };
}
