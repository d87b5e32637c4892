import { z } from 'zod';
import type { HttpConnection } from '@/lib/connectors/http';
import type { WatsonxConnection } from '@/lib/connectors/watsonx';
import type { Connection } from '@/lib/definitions/connection';
import type { OutsideModel } from '@/lib/definitions/forecast';
import { rowsOf, type Issued, type Order, type Prediction, type Shortage } from '@/lib/forecast/issuing/issue';
import { requestAt, type DatedRequest } from '@/lib/forecast/issuing/request';
import { parseSpan } from '@/lib/time/units';

const GRANITE = 'ibm/granite-ttm-512-96-r2';

/** How an outside model's answer is got. */
type Predict = (request: DatedRequest, order: Order, signal: AbortSignal) => Promise<Prediction[] | Shortage>;

const iso = (time: number): string => new Date(time).toISOString();

/** One call for each moment. Periods in an outage are sent as unknown. */
export function outsideModel(
  model: OutsideModel,
  connection: () => Connection,
): (order: Order, signal: AbortSignal) => Promise<Issued[]> {
  // A step that fails at its last series is done again, and is not to pay again for the others.
  let paid = { moment: NaN, bySeries: new Map<string, Issued>() };

  async function issue(order: Order, moment: number, signal: AbortSignal): Promise<Issued> {
    const through = connection();
    const predict = through.type === 'watsonx' ? onWatsonx(model, through) : overHttp(model, through as HttpConnection);
    const request = requestAt(order.recipe, order.history, moment);
    const { times, values, outages = [] } = request;
    const isOut = (index: number): boolean =>
      outages.some(({ from, to }) => times[index] < to && from < times[index + 1]);
    const known = values.map((value, index) => (isOut(index) ? null : value));
    if (known.every((value) => value === null)) return { shortage: { have: 0, need: 1 } };
    const steps = await predict({ ...request, values: known }, order, signal);
    if (!Array.isArray(steps)) return { shortage: steps };
    const floor = known.some((value) => value! < 0) ? -Infinity : 0;
    const kept = (value: number | undefined): number | undefined => value && Math.max(floor, value);
    const rows = rowsOf(
      order,
      request,
      steps.map(({ value, low, high }) => ({ value: kept(value)!, low: kept(low), high: kept(high) })),
    );
    return { rows, method: through.type === 'watsonx' ? (model.model ?? GRANITE) : model.model };
  }

  return async (order, signal) => {
    const [[moment], series] = [order.moments, JSON.stringify(order.history.key)];
    if (paid.moment !== moment) paid = { moment, bySeries: new Map() };
    const issued = paid.bySeries.get(series) ?? (await issue(order, moment, signal));
    if ('rows' in issued) paid.bySeries.set(series, issued);
    return [issued];
  };
}

function parsed<Reply>(schema: z.ZodType<Reply>, reply: unknown, expected: string): Reply {
  const { data } = schema.safeParse(reply);
  if (!data) throw new Error(`The model’s answer could not be used. Expected ${expected}.`);
  return data;
}

function overHttp({ model, path }: OutsideModel, connection: HttpConnection): Predict {
  return async ({ times, values, every, timeZone, horizon, inputs, level }, { history }, signal) => {
    const { clientOf } = await import('../../connectors/http/connection');
    const { readJson } = await import('../../connectors/http/replies');
    const client = clientOf(connection);
    const body = {
      model,
      series: history.key,
      every,
      timeZone,
      horizon,
      band: level,
      times: times.map(iso),
      values,
      inputs,
    };
    const reply = await readJson(await client.call({ method: 'POST', path, body }, { signal }), client.label);
    const numbers = z.array(z.number()).length(horizon);
    const schema = z.object({ forecast: numbers, low: numbers.nullish(), high: numbers.nullish() });
    const { forecast, low, high } = parsed(
      schema,
      reply,
      `“forecast”, and perhaps “low” and “high”, each a list of ${horizon} numbers`,
    );
    return forecast.map((value, index) => ({ value, low: low?.[index], high: high?.[index] }));
  };
}

/** Granite's models take a fixed number of evenly spaced points with no gaps, and give a fixed most. Their names say how many. */
function onWatsonx({ model = GRANITE }: OutsideModel, connection: WatsonxConnection): Predict {
  const [, need = 512, most = 96] = /-(\d+)-(\d+)/.exec(model)?.map(Number) ?? [];
  return async ({ values, times, every, horizon }, _, signal) => {
    if (values.length < need) return { have: values.length, need };
    const { callWatsonx } = await import('../../connectors/watsonx/connection');
    const { ms } = parseSpan(every)!;
    const length = Math.min(horizon, most);
    // Days and months differ in length, so they are dated as if they did not.
    const time = Array.from({ length: need }, (_, index) => iso(times[values.length] - (need - index) * ms));
    const body = {
      model_id: model,
      data: { time, value: withoutGaps(values).slice(-need) },
      schema: { timestamp_column: 'time', target_columns: ['value'], freq: `${ms / 1000}s` },
      parameters: { prediction_length: length },
    };
    const reply = await callWatsonx(connection, '/ml/v1/time_series/forecast', body, signal);
    const schema = z.object({ results: z.tuple([z.object({ value: z.array(z.number()).length(length) })]) });
    return parsed(schema, reply, `${length} numbers in results[0].value`).results[0].value.map((value) => ({ value }));
  };
}

/** A gap is bridged by a straight line, or at either end by the nearest value. */
function withoutGaps(values: (number | null)[]): number[] {
  const known = values.flatMap((value, index) => (value === null ? [] : index));
  let next = 0;
  return values.map((value, index) => {
    while (next < known.length - 1 && known[next] < index) next++;
    const [before, after] = [known[next] > index ? (known[next - 1] ?? known[next]) : known[next], known[next]];
    const share = after === before ? 0 : (index - before) / (after - before);
    return value ?? values[before]! + share * (values[after]! - values[before]!);
  });
}
