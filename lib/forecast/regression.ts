import { Autoregression, type Lag } from './autoregression';
import type { Calendar } from './calendar-terms';
import { penaltiesOf, type Design } from './design';
import type { Effects } from './effects';
import type { Frame } from './frame';
import { LeastSquares, dot } from './least-squares';
import type { Model } from './model';
import type { Scale } from './scales';
import { clamp, median } from './statistics';

// prettier-ignore
const LAGS: Lag[] = [[0, 1], [0, 2], [0, 3], [1, -1], [1, 0], [1, 1], [2, 0], [3, 0]];
/** A backtest fits afresh once this share of the history is new. In between, only the latest misses are. */
const REFIT_SHARE = 0.12;

/** Cauchy's weight for something that is this many usual misses from zero. */
const discount = (misses: number): number => 1 / (1 + (misses / 2) ** 2);

export interface RegressionOptions {
  design: Design;
  scale: Scale;
  /** In periods: the age at which a value counts half. */
  halfLife: number;
  /** Is told of each fit. */
  effects?: Effects;
}

/** A ridge regression that discounts outliers and noisy hours, plus an autoregression of what it misses. */
export class Regression implements Model {
  readonly name = 'regression';
  private readonly centre: number;
  private readonly targets: Float64Array;
  private readonly weights: Float64Array;
  private readonly sums: LeastSquares;
  /** The usual size of a miss in each part of the day. */
  private noise: number[];
  private ease: (column: number, before?: number) => number = () => 1;
  private fit?: { end: number; coefficients: Float64Array; misses: Autoregression };

  constructor(
    private readonly frame: Frame,
    private readonly calendar: Calendar,
    private readonly options: RegressionOptions,
  ) {
    const scaled = frame.values.map(options.scale.to);
    this.centre = median(scaled);
    this.targets = scaled.map((value) => value - this.centre);
    this.weights = scaled.map((value) => (Number.isNaN(value) ? 0 : 1));
    this.noise = new Array<number>(calendar.parts).fill(1);
    // In a sparse series every count would look like an outlier.
    for (let pass = 0; pass < 2 && !frame.sparse; pass++)
      this.reweigh(this.solve(new LeastSquares(options.design.size), 0, frame.past));
    this.sums = new LeastSquares(options.design.size);
  }

  ahead(origin: number, count: number): Float64Array {
    const { design, scale, effects } = this.options;
    const { past } = this.frame;
    if (!this.fit || origin === past || origin - this.fit.end >= past * REFIT_SHARE) this.fit = this.fitTo(origin);
    const { coefficients, misses } = this.fit;
    const carried = misses.ahead(origin, count).map((miss, lead) => miss * Math.sqrt(this.noiseAt(origin + lead)));
    if (effects) effects.carried = carried;
    return carried.map((miss, lead) => scale.from(this.centre + dot(design, origin + lead, coefficients) + miss));
  }

  private fitTo(end: number): NonNullable<Regression['fit']> {
    const coefficients = this.solve(this.sums, this.fit?.end ?? 0, end);
    this.options.effects?.learn(coefficients, end);
    const tamed = this.missesOf(coefficients).map((miss, period) => {
      const noise = this.noiseAt(period);
      return (this.frame.sparse ? miss : clamp(miss, -4 * noise, 4 * noise)) / Math.sqrt(noise);
    });
    const misses = new Autoregression(this.frame, tamed, {
      lags: LAGS,
      ridge: 0.02,
      halfLife: 2 * this.options.halfLife,
    });
    return { end, coefficients, misses };
  }

  private solve(sums: LeastSquares, from: number, to: number): Float64Array {
    const { design, halfLife } = this.options;
    const growth = 2 ** (1 / halfLife);
    let recency = growth ** (from - this.frame.past);
    for (let period = from; period < to; period++, recency *= growth)
      if (this.weights[period] > 0) sums.add(design, period, this.targets[period], this.weights[period] * recency);
    return sums.solve(penaltiesOf(design, recency, this.ease));
  }

  private reweigh(coefficients: Float64Array): void {
    const { part, parts } = this.calendar;
    const sizes = this.missesOf(coefficients).map(Math.abs);
    const byPart = Array.from({ length: parts }, (): number[] => []);
    sizes.forEach((size, period) => byPart[part[period]].push(size));
    const overall = median(sizes) + 1e-12;
    this.noise = byPart.map((own) => (own.length * (median(own) || overall) + 10 * overall) / (own.length + 10));
    sizes.forEach((size, period) => {
      const noise = this.noiseAt(period);
      if (!Number.isNaN(size)) this.weights[period] = (overall / noise) ** 2 * discount(size / noise);
    });
    this.ease = (column, before) =>
      Math.max(1e-4, discount((coefficients[column] - (before === undefined ? 0 : coefficients[before])) / overall));
  }

  private missesOf(coefficients: Float64Array): Float64Array {
    return this.targets.map((target, period) => target - dot(this.options.design, period, coefficients));
  }

  private noiseAt(period: number): number {
    return this.noise[this.calendar.part[period]];
  }
}
