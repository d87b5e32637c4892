/** A known input's value in one period. Text and booleans are categories; null is missing. */
export type InputValue = number | string | boolean | null;

/** Plain data, so that it can cross to a worker thread. Times are milliseconds since 1970. */
export interface ForecastRequest {
  /** The step, such as `15m`, `1h`, `1d` or `1mo`. Periods are cut as a query's buckets are. */
  every: string;
  timeZone: string;
  /** A moment in the period of `values[0]`. */
  start: number;
  /** One for each period from `start`, with none skipped. Null is unknown, not zero. */
  values: (number | null)[];
  /** How many periods to forecast, beginning with the one after the last of `values`. */
  horizon: number;
  /** By name, one value for each period from `start`, past and future. What a list lacks at its end is missing. */
  inputs?: Record<string, InputValue[]>;
  /** A country or region whose public holidays count, such as `US` or `GB-SCT`. */
  holidays?: string;
  /** Periods that overlap one of these are not learned from. `to` is exclusive. */
  outages?: { from: number; to: number }[];
  /** The share of outcomes that the band should hold. Default: 0.8. */
  level?: number;
}

/** Something that moves a step away from what is usual for its time of day and week. */
export interface Driver {
  kind: 'input' | 'holiday' | 'recent';
  /** The input's name, or else words for the kind. */
  name: string;
  /** The input's value in that step. */
  value?: InputValue;
  /** The forecast less what it would be without this. */
  amount: number;
  /** The same as a share of what it would be: -0.3 is 30% fewer. Null where shares mean nothing. */
  share: number | null;
}

export interface ForecastStep {
  /** The period's start. */
  time: number;
  value: number;
  low: number;
  high: number;
  /** Largest first. Slight ones are left out. */
  drivers: Driver[];
}

export type ForecastResult =
  | { status: 'ready'; method: string; steps: ForecastStep[] }
  /** Both count periods with a known value. */
  | { status: 'too-little-history'; have: number; need: number };
