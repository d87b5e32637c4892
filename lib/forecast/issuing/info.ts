import type { Forecast } from '@/lib/definitions/forecast';
import type { DatasetInfo } from '@/lib/link';
import type { Empty } from './actuals';
import type { Setting } from './queries';

/** What it takes to read a forecast's rows beside its actuals. */
export interface ForecastInfo extends Setting, Pick<Forecast, 'name' | 'horizon' | 'band' | 'format'> {
  empty: Empty;
}

/** A forecast's own dataset says whose it is. */
export interface DescribedDataset extends DatasetInfo {
  forecast?: ForecastInfo;
}
