import type { Shortage } from './issue';

/** What the latest step has to say, beside its rows. */
export interface ForecastState {
  method?: string;
  /** How many series were forecast. */
  series: number;
  /** Those that have too little history, and how near the nearest is. */
  short?: Shortage & { series: number };
  notes: string[];
}
