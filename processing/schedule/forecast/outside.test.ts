import { expect, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { serve } from '../../connectors/http/testing/server';
import { serveWatsonx } from '../../connectors/watsonx/testing/stand-in';
import { startWorker } from '../../testing/service';
import { APP, forecast, hour, iso, settledAt, statusOf, stored, totals } from '../testing/shop';

const control = freshControl();

/** The time series API as IBM describes it. It forecasts the last value. */
function granite({ path, json: { model_id, data, schema, parameters } }) {
  const [times, values] = [data[schema.timestamp_column].map(Date.parse), data[schema.target_columns[0]]];
  const isEven = times.every((time, index) => time === times[0] + index * parseInt(schema.freq) * 1000);
  const length = parameters.prediction_length;
  if (path !== '/ml/v1/time_series/forecast' || values.length < 512 || values.includes(null) || !isEven || length > 96)
    return { status: 400, json: { errors: [{ code: 'invalid_request', message: 'Bad data' }] } };
  return { json: { model_id, results: [{ [schema.target_columns[0]]: Array(length).fill(values.at(-1)) }] } };
}

test('outside models are scored beside the built-in one, cost only what was asked, and hold nothing up', async () => {
  const ibm = await serveWatsonx('key', granite);
  const own = await serve(({ json }) => ({
    json: { forecast: [-5, 60, 70], low: [0, 0, 0], high: json.times.slice(-3).map(() => 1000) },
  }));
  const wrong = await serve(() => ({ json: { forecast: [1] } }));
  const hung = await serve(() => new Promise(() => undefined));
  const worker = await startWorker(control);
  vi.stubEnv('WATSONX_KEY', 'key');
  const http = (name, { url }) => `{ kind: connection, name: ${name}, type: http, url: '${url}', timeout: 5m }`;
  const models = `
backtest: 4
outages: [{ from: '${iso(hour(500))}', to: '${iso(hour(502))}' }]
models:
  - { name: granite, connection: ibm, backtest: 2 }
  - { name: own, connection: own, path: /predict }
  - { name: wrong, connection: wrong }
  - { name: hung, connection: hung }`;
  const documents = [
    `{ kind: connection, name: ibm, type: watsonx, url: '${ibm.url}', iamUrl: '${ibm.iamUrl}', projectId: p, apiKey: { env: WATSONX_KEY } }`,
    ...Object.entries({ own, wrong, hung }).map(([name, server]) => http(name, server)),
  ];
  await worker.apply([...documents, APP, forecast(models)].join('\n---\n'));
  await worker.send('sales', [...totals(0, 300), ...totals(303, 520)]);
  for (const model of [0, 1, 2]) await settledAt(worker, hour(520), model);

  const paid = () => ibm.calls.filter(({ path }) => path.startsWith('/ml'));
  expect([paid().length, own.calls.length]).toEqual([3, 1]);
  expect(own.calls[0]).toMatchObject({ path: '/predict', json: { every: '1h', horizon: 3, band: 0.8 } });
  const unknown = own.calls[0].json.values.flatMap((value, index) => (value === null ? index : []));
  expect(unknown).toEqual([300, 301, 302, 500, 501]);
  expect((await stored(worker, "model = 'own'")).map((row) => row.forecast)).toEqual([0, 60, 70]);
  await expect
    .poll(() => statusOf(worker, 3))
    .toMatchObject({ at: null, error: expect.stringContaining('a list of 3 numbers') });

  await worker.send('sales', totals(520, 521));
  for (const model of [0, 1, 2]) await settledAt(worker, hour(521), model);
  expect(paid()).toHaveLength(4);
  const { models: scores, overall } = await worker.calls.forecastReport('demand', {});
  const [{ n }] = totals(520, 521);
  expect(scores).toMatchObject([
    { model: 'granite', count: 6, coverage: null },
    { model: 'own', count: 1, error: n, bias: -n, coverage: 1 },
  ]);
  expect(scores[0].versus.rival).toBeLessThan(scores[0].versus.own);
  expect(overall.count).toBe(3 + 3 + 3 + 2 + 1);
});
