import type { Design } from './design';
import type { Frame } from './frame';
import { dot } from './least-squares';
import type { Model } from './model';
import type { Scale } from './scales';
import type { Driver } from './types';

/** Smaller shares of a forecast are not worth a mention. */
const SHARE_MIN = 0.03;

/** What inputs and holidays do to each period, on a regression's scale, as the last fit before that period saw it. */
export class Effects {
  /** One list for each input, then one for holidays. */
  private readonly parts: Float64Array[];
  private readonly totals: Float64Array;
  private readonly inputOfColumn: Int32Array;
  /** Each column's average over the past, which is what "usual" means for an input. */
  private readonly usual: Float64Array;
  private isFirst = true;
  /** For each period to forecast, how far the latest values pull it from the regression. */
  carried: Float64Array = new Float64Array();

  constructor(
    private readonly frame: Frame,
    private readonly design: Design,
    private readonly scale: Scale,
  ) {
    this.totals = new Float64Array(frame.times.length);
    this.parts = Array.from({ length: frame.inputs.length + 1 }, () => this.totals.slice());
    this.inputOfColumn = new Int32Array(design.size);
    for (const { first, size, input } of design.terms)
      this.inputOfColumn.fill(
        frame.inputs.findIndex(([name]) => name === input),
        first,
        first + size,
      );
    this.usual = new Float64Array(design.size);
    for (let entry = 0; entry < design.starts[frame.past]; entry++)
      this.usual[design.columns[entry]] += design.values[entry] / frame.past;
  }

  learn(coefficients: Float64Array, origin: number): void {
    const { frame, design, inputOfColumn, parts } = this;
    const usual = frame.inputs.map(() => 0);
    inputOfColumn.forEach((input, column) => input >= 0 && (usual[input] += this.usual[column] * coefficients[column]));
    const weekly = new Float64Array(design.size);
    for (const { first, size, isWeekly } of design.terms)
      if (isWeekly) weekly.set(coefficients.subarray(first, first + size), first);

    for (let period = this.isFirst ? 0 : origin; period < frame.times.length; period++) {
      for (let input = 0; input < usual.length; input++) parts[input][period] = -usual[input];
      for (let entry = design.starts[period]; entry < design.starts[period + 1]; entry++) {
        const column = design.columns[entry];
        if (inputOfColumn[column] >= 0)
          parts[inputOfColumn[column]][period] += design.values[entry] * coefficients[column];
      }
      if (frame.holiday[period])
        parts[usual.length][period] = dot(design, period, weekly) - dot(design, this.ordinary(period), weekly);
      this.totals[period] = 0;
      for (const part of parts) this.totals[period] += part[period];
    }
    this.isFirst = false;
  }

  remove(period: number, value: number): number {
    return this.moved(value, -this.totals[period]);
  }

  /** The model of a series with the effects removed, made to forecast the series itself. */
  restoring(model: Model): Model {
    return {
      name: model.name,
      ahead: (origin, count) =>
        model.ahead(origin, count).map((value, lead) => this.moved(value, this.totals[origin + lead])),
    };
  }

  drivers(period: number, value: number): Driver[] {
    const { frame, parts } = this;
    const causes: [Pick<Driver, 'kind' | 'name' | 'value'>, number][] = [
      ...frame.inputs.map(([name, values], input): (typeof causes)[number] => [
        { kind: 'input', name, value: values[period] },
        parts[input][period],
      ]),
      [{ kind: 'holiday', name: 'public holiday' }, parts[frame.inputs.length][period]],
      [{ kind: 'recent', name: 'the latest periods' }, this.carried[period - frame.past]],
    ];
    return causes
      .map(([cause, effect]) => {
        const without = this.moved(value, -effect);
        const amount = value - without;
        return { ...cause, amount, share: frame.floor === 0 && without > 0 ? amount / without : null };
      })
      .filter(({ amount, value: given }) => given !== null && Math.abs(amount) > SHARE_MIN * Math.abs(value))
      .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
  }

  private moved(value: number, effect: number): number {
    const { scale } = this;
    const { floor } = this.frame;
    return effect === 0 ? value : Math.max(scale.from(scale.to(Math.max(value, floor)) + effect), floor);
  }

  /** The nearest period at the same time of week that is no holiday. */
  private ordinary(period: number): number {
    const { holiday, cycle } = this.frame;
    return (
      [-1, 1, -2, 2, -3].map((cycles) => period + cycles * cycle).find((other) => holiday[other] === false) ?? period
    );
  }
}
