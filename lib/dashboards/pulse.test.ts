import { expect, test } from 'vitest';
import { freshnessOf, pulseOf } from '@/lib/dashboards/pulse';
import { NOW } from '@/lib/dashboards/testing/boards';

const app = { name: 'shop', datasets: ['sales'], state: 'running', lag: 0, lastArrival: '2026-03-09T13:59:58Z' };
const other = { ...app, name: 'other', datasets: ['weather'], state: 'stopped' };

test.each([
  ['Live', {}, 1000],
  ['Reconnecting', {}, 20_000],
  ['Last event 2h ago', { lastArrival: '2026-03-09T11:30:00Z' }, 1000],
  ['Waiting for events', { lastArrival: null }, 1000],
  ['Catching up', { lag: 50_000 }, 1000],
  ['Not updating', { state: 'retrying' }, 1000],
])('a dashboard says “%s” for its own app’s %j after %i ms of silence', (label, status, silenceMs) => {
  expect(freshnessOf(pulseOf([{ ...app, ...status }, other], ['sales'], NOW), silenceMs).label).toBe(label);
});
