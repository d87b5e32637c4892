import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeSetting } from '@/lib/control/settings';
import { freshControl } from '@/lib/control/testing/database';
import { claimDataFolder } from '../data-folder';
import { KAFKA, describeOnKafka, startWorker } from '../testing/service';

const control = freshControl();
const APP = 'kind: app\nname: a\ningress: { topic: a, egresses: [{ dataset: a }] }';

async function withOneEvent() {
  const worker = await startWorker(control);
  await worker.apply(APP);
  await worker.send('a', [{ n: 1 }]);
  await worker.caughtUp('a');
  return worker;
}

test('with another dataset store, the app stops and queries say why, until it is rebuilt', async () => {
  const worker = await withOneEvent();
  await worker.stop();
  await rm(join(control.dataDir, 'datasets.duckdb'));
  await worker.restart();
  expect(await worker.calls.appStatus('a')).toMatchObject({
    state: 'stopped',
    lag: 1,
    error: expect.stringContaining('streamgauge rebuild a'),
  });
  await expect(worker.total('a')).rejects.toThrow('ran with its datasets in duckdb:');
  await worker.calls.rebuild('a', false);
  await worker.caughtUp('a');
  expect(await worker.total('a')).toBe(1);
});

test('a data folder is refused with another control database', async () => {
  await claimDataFolder(control.dataDir);
  await claimDataFolder(control.dataDir);
  await writeSetting('secret.identity', 'another');
  await expect(claimDataFolder(control.dataDir)).rejects.toThrow(
    'was used with definitions and users in another SQLite database',
  );
});

describeOnKafka('a folder that had its own topics', () => {
  test('keeps its figures, marked as stale, and gives them up only with consent', async () => {
    const worker = await withOneEvent();
    await worker.restart({ KAFKA_BROKERS: KAFKA });
    expect(await worker.calls.query({ dataset: 'a' })).toMatchObject({
      rows: [{ n: 1 }],
      warnings: [expect.stringContaining('not being updated')],
    });
    await expect(worker.calls.rebuild('a', false)).rejects.toThrow('--discard-history');
    await worker.apply(`${APP}\nlateness: 1s`);
    expect(await worker.calls.appStatus('a')).toMatchObject({
      state: 'stopped',
      error: expect.stringContaining('--discard-history'),
    });
    expect(await worker.total('a')).toBe(1);

    await worker.send('a', [{ n: 2 }]);
    await worker.calls.rebuild('a', true);
    await worker.caughtUp('a');
    expect(await worker.total('a')).toBe(2);
  });
});
