import type { Json } from '@/lib/query/schema';

/** One step of one forecast, as it is stored and sent, beside its series' fields. */
export interface ForecastRow<Time = Date> {
  _id: string;
  /** The start of the period that it is for. */
  _time: Time;
  /** The end of the last period that was known. */
  issued: Time;
  /** 1 for the period that starts at `issued`. */
  lead: number;
  forecast: number;
  low: number | null;
  high: number | null;
  /** The actual at the same time last week, or for steps of a week or more, last year. */
  baseline: number | null;
  /** What drove it, in words, joined by `WHY_JOINT`. */
  why: string | null;
  model: string;
  backtest: boolean;
}

export const ROW_FIELDS = '_id _time issued lead forecast low high baseline why model backtest'.split(' ');

export const WHY_JOINT = '; ';

/** By field: the values that pick one series. */
export type SeriesKey = Record<string, Json>;
