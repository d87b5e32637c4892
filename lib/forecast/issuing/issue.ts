import { createHash } from 'node:crypto';
import type { Fields } from '@/lib/records/value';
import { span } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import { forecast } from '../forecast';
import type { Driver } from '../types';
import { describeDriver } from '../wording';
import { baselineOf } from './baseline';
import { requestAt, type DatedRequest, type History, type Recipe } from './request';
import { WHY_JOINT, type ForecastRow } from './rows';

export interface Order {
  recipe: Recipe;
  history: History;
  moments: number[];
  model: string;
  backtest: boolean;
}

export interface Prediction {
  value: number;
  low?: number;
  high?: number;
  drivers?: Driver[];
}

/** Both count periods with a known value. */
export interface Shortage {
  have: number;
  need: number;
}

/** What came of one series at one moment. */
export type Issued = { rows: Fields[]; method?: string } | { shortage: Shortage };

/** With the built-in method. */
export function issueForecasts(order: Order): Issued[] {
  return order.moments.map((moment) => {
    const request = requestAt(order.recipe, order.history, moment);
    const result = forecast(request);
    if (result.status !== 'ready') return { shortage: { have: result.have, need: result.need } };
    return { rows: rowsOf(order, request, result.steps), method: result.method };
  });
}

/** Digits beyond these are noise. */
const tidy = (value: number | undefined): number | null => (value === undefined ? null : Number(value.toPrecision(7)));

export function rowsOf({ history, model, backtest }: Order, request: DatedRequest, steps: Prediction[]): Fields[] {
  const { times, values } = request;
  const moment = times[values.length];
  const series = createHash('sha256')
    .update(JSON.stringify([model, history.key]))
    .digest('hex')
    .slice(0, 16);
  const zone = Zone.named(request.timeZone);
  const { back } = baselineOf(request.every);
  return steps.map(({ value, low, high, drivers = [] }, index) => {
    const time = times[values.length + index];
    let earlier = time;
    while (earlier >= moment) earlier = zone.add(earlier, span(-back.count, back.unit));
    const row: ForecastRow = {
      _id: `${series}-${moment}-${index + 1}`,
      _time: new Date(time),
      issued: new Date(moment),
      lead: index + 1,
      forecast: tidy(value)!,
      low: tidy(low),
      high: tidy(high),
      baseline: values[times.findLastIndex((start) => start <= earlier)] ?? null,
      why: drivers.map(describeDriver).join(WHY_JOINT) || null,
      model,
      backtest,
    };
    return { ...history.key, ...row };
  });
}
