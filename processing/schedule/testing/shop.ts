import { expect } from 'vitest';
import { HOUR } from '@/lib/time/units';

export const START = Date.parse('2019-03-04T00:00:00Z');

export const hour = (count) => START + count * HOUR;
export const iso = (time) => new Date(time).toISOString();

export const APP = `
kind: app
name: sales
lateness: 0s
ingress: { topic: sales, time: at, egresses: [{ dataset: sales }] }`;

export const forecast = (more = '') => `
kind: forecast
name: demand
dataset: sales
measure: SUM(n)
horizon: 3
${more}`;

/** A file of totals by the hour, with a daily rhythm. */
export const totals = (from, to, scale = 1, fields = {}) =>
  Array.from({ length: to - from }, (_, index) => ({
    at: iso(hour(from + index)),
    n: scale * (50 + 4 * ((from + index) % 24) + ((from + index) % 5)),
    ...fields,
  }));

export const statusOf = async (worker, model = 0) => (await worker.calls.forecastStatus('demand'))[model];

export const settledAt = (worker, at, model = 0) =>
  expect
    .poll(() => statusOf(worker, model), { interval: 25 })
    .toMatchObject({ at, backtestLeft: 0, isDelivered: true });

export const stored = (worker, where) => worker.rows('demand.forecast', { where, orderBy: '_id', limit: 10_000 });
