import type { Frame } from './frame';
import { LeastSquares } from './least-squares';
import { clamp } from './statistics';

/** So many seasons back by the local clock, then so many periods more. */
export type Lag = [seasons: number, periods: number];

export interface AutoregressionOptions {
  /** The longest last. */
  lags: Lag[];
  /** As a share of the weight of all periods. */
  ridge: number;
  halfLife: number;
}

/** Continues a series that varies around zero from its own earlier values. NaN is unknown. */
export class Autoregression {
  private readonly sources: Int32Array;
  private readonly width: number;
  private readonly fit: LeastSquares;
  private readonly filled: Float64Array;
  private readonly limit: number;
  private learned = 0;
  private energy = 0;

  constructor(
    { seasonAgo, past, season }: Frame,
    private readonly series: Float64Array,
    private readonly options: AutoregressionOptions,
  ) {
    const lags = options.lags.filter(([seasons, periods]) => {
      const reach = seasons * season + periods;
      return (seasons === 0 || season > 3) && reach <= past / 2.5;
    });
    this.width = lags.length;
    this.sources = new Int32Array(seasonAgo.length * lags.length);
    lags.forEach(([seasons, periods], lag) => {
      for (let period = 0; period < seasonAgo.length; period++) {
        let source = period;
        for (let back = 0; back < seasons && source >= 0; back++) source = seasonAgo[source];
        this.sources[period * lags.length + lag] = source < 0 ? -1 : source - periods;
      }
    });
    this.fit = new LeastSquares(lags.length);
    this.filled = new Float64Array(seasonAgo.length);
    this.limit = series.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  }

  /** Uses the periods before `origin` alone. Origins must not go back. */
  ahead(origin: number, count: number): Float64Array {
    const { width, sources, series, filled, options } = this;
    const row = {
      starts: Int32Array.of(0, width),
      columns: Int32Array.from({ length: width }, (_, lag) => lag),
      values: new Float64Array(width),
    };
    for (; this.learned < origin; this.learned++) {
      const period = this.learned;
      const value = series[period];
      filled[period] = Number.isNaN(value) ? 0.7 * (filled[period - 1] ?? 0) : value;
      if (Number.isNaN(value) || sources[period * width + width - 1] < 0) continue;
      for (let lag = 0; lag < width; lag++) row.values[lag] = filled[sources[period * width + lag]];
      const weight = 2 ** ((period - series.length) / options.halfLife);
      this.fit.add(row, 0, value, weight);
      this.energy += weight * value * value;
    }
    const ridge = this.energy * (options.ridge + 1 / origin) + Number.MIN_VALUE;
    const coefficients = this.fit.solve(Array.from(row.columns, (lag) => [lag, lag, ridge]));
    for (let period = origin; period < origin + count; period++) {
      let value = 0;
      for (let lag = 0; lag < width; lag++) {
        const source = sources[period * width + lag];
        if (source >= 0) value += coefficients[lag] * filled[source];
      }
      filled[period] = clamp(value, -this.limit, this.limit);
    }
    return filled.slice(origin, origin + count);
  }
}
