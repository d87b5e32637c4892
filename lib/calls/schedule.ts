import type { ForecastState } from '@/lib/forecast/issuing/state';
import type { JobStatus } from '@/lib/schedule/status';

export interface ModelStatus extends JobStatus<ForecastState> {
  model: string;
}

export interface ScheduleCalls {
  /** The built-in model first. */
  forecastStatus(name: string): Promise<ModelStatus[]>;
}
