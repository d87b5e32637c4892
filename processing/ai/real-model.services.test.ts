import { expect, test } from 'vitest';
import { checkText } from '@/lib/ai/check/check';
import { freshControl } from '@/lib/control/testing/database';
import { readWritings } from '@/lib/control/writings';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { startWorker } from '../testing/service';
import { minuteBars, stockApp } from './testing/stock';

const served = serviceInfo('model');
const control = freshControl();
const HOURS = 4;

if (!served) console.warn('Skipping the test with a real model. Set STREAMGAUGE_TEST_MODEL=1 for npm test.');

test.skipIf(!served)('minute bars become hourly texts through a real model', { timeout: 600_000 }, async () => {
  const { address: url, version: model } = served;
  const worker = await startWorker(control);
  await worker.apply(stockApp({ url, model, temperature: 0, maxTokens: 120, concurrency: 1, timeout: '5m' }));
  await worker.send('minutes', minuteBars(HOURS, 60));
  const texts = (dataset) => worker.rows(dataset, { where: 'story IS NOT NULL', orderBy: '_time' }).catch(() => []);
  for (const dataset of ['hours', 'stories'])
    await expect.poll(() => texts(dataset), { timeout: 280_000 }).toHaveLength(HOURS);

  const [rows, sent] = [await texts('hours'), await texts('stories')];
  expect(sent.map(({ story }) => story).sort()).toEqual(rows.map(({ story }) => story).sort());
  const writings = await readWritings(rows.map(({ story_ref }) => story_ref));
  expect(writings).toHaveLength(HOURS);
  for (const writing of writings) {
    expect(writing.attempts[0].outputTokens).toBeGreaterThan(0);
    expect(checkText(writing.text, { ...writing, instructions: 'one hour, two sentences' }).faults).toEqual([]);
  }
  expect(rows.map(({ story_by }) => story_by)).toContain(model);
});
