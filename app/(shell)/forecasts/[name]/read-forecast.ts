import type { ModelStatus } from '@/lib/calls/schedule';
import { answerTile, planTile } from '@/lib/dashboards/plan';
import type { Dashboard } from '@/lib/dashboards/schema';
import type { ForecastTile } from '@/lib/dashboards/tiles/forecast';
import type { ForecastChart, ForecastReading } from '@/lib/dashboards/tiles/forecast-logic';
import { resolveView } from '@/lib/dashboards/view';
import type { Forecast } from '@/lib/definitions/forecast';
import { seriesCondition } from '@/lib/forecast/issuing/queries';
import type { ForecastReport } from '@/lib/forecast/issuing/report';
import type { SeriesKey } from '@/lib/forecast/issuing/rows';
import { host } from '@/lib/link';
import { parseSpan } from '@/lib/time/units';

export interface ForecastSight {
  statuses: ModelStatus[];
  report?: ForecastReport;
  chart?: ForecastChart;
  /** The one that the address chooses. */
  series?: SeriesKey;
}

export const seriesParam = (key: SeriesKey): string => JSON.stringify(Object.values(key));

/** The chart is a forecast tile's, as long as the backtest. What the address gets wrong is left at its default. */
export async function readForecast(forecast: Forecast, params: URLSearchParams): Promise<ForecastSight> {
  const { name, dataset, every, horizon } = forecast;
  const { worker, timeZone } = host();
  const only = (['issued', 'backtest'] as const).find((each) => each === params.get('only'));
  const [statuses, whole, datasets] = await Promise.all([
    worker.forecastStatus(name),
    worker.forecastReport(name, only ? { only } : {}),
    worker.datasets(),
  ]);
  if (!whole) return { statuses };
  const series = whole.series.find((key) => seriesParam(key) === params.get('series'));
  const report = series ? await worker.forecastReport(name, { only, series }) : whole;

  const lead = Math.max(1, Math.floor(Number(params.get('lead'))) || 1);
  const where = series && seriesCondition(series);
  const tile: ForecastTile = { type: 'forecast', title: name, forecast: name, width: 12, lead, where };
  const dashboard: Dashboard = { kind: 'dashboard', name, dataset, range: '24h', tiles: [tile] };
  const [now, to] = [Date.now(), statuses[0].at!];
  const range = { from: to - Math.max(forecast.backtest, 2 * horizon) * parseSpan(every)!.ms, to };
  const view = { ...resolveView(dashboard, new URLSearchParams(), { datasets, timeZone, now }), range };
  const plan = planTile(tile, dashboard, view, now);
  const { reading } = plan.read(await answerTile(plan, (query) => worker.query(query)), now);
  return { statuses, report, series, chart: (reading as ForecastReading).chart };
}
