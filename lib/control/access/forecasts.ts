import type { Scope } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { listDefinitions } from '@/lib/control/catalogue';
import type { Forecast } from '@/lib/definitions/forecast';

/** A forecast tells of its inputs too, so it is for those who see all that it reads. */
export async function forecastsSeenBy(scope: Scope): Promise<Forecast[]> {
  const all = (await listDefinitions('forecast')).map(({ definition }) => definition);
  return all.filter((forecast) => [forecast, ...forecast.inputs].every(({ dataset }) => sees(scope, dataset)));
}

export async function forecastSeenBy(scope: Scope, name: string): Promise<Forecast | undefined> {
  return (await forecastsSeenBy(scope)).find((forecast) => forecast.name === name);
}
