import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { sourceSchema } from '@/lib/definitions/source';
import { startWorker } from '../../testing/service';
import { BuiltInLog } from '../../topics/built-in/log';
import { Feed } from '../feed';
import { failAt, watchAppends } from '../testing/faults';

const control = freshControl();
afterEach(() => vi.restoreAllMocks());

async function setUp() {
  const path = join(control.dataDir, 'drop');
  await mkdir(path);
  const { events } = watchAppends();
  const worker = await startWorker(control, { STREAMGAUGE_FOLDERS: path });
  await worker.apply(JSON.stringify({ kind: 'connection', name: 'drop', type: 'folder', path }));
  const source = (more) => ({
    kind: 'source',
    name: 'in',
    type: 'files',
    connection: 'drop',
    topic: 'in',
    every: '1s',
    settle: '0s',
    ...more,
  });
  return {
    ...{ path, events, worker },
    numbers: () => events.map(({ n }) => n),
    run: (more = {}) => worker.apply(JSON.stringify(source(more))),
    trial: (more = {}) => worker.calls.testSource(sourceSchema.parse(source(more))),
    status: () => worker.calls.sourceStatus('in'),
    async write(files) {
      for (const [name, content] of Object.entries(files)) {
        await mkdir(dirname(join(path, name)), { recursive: true });
        await writeFile(join(path, name), content);
      }
    },
  };
}

test('what was there is history, and new files and new lines follow, each once', async () => {
  const { path, events, numbers, worker, run, trial, status, write } = await setUp();
  await write({
    'in/b.csv.gz': gzipSync('n;x\n2;1,5\n'),
    'in/a.json': '[{"n":1}]',
    'in/skip.txt': '?',
    'else/c.json': '{"n":0}',
  });
  const settings = { prefix: 'in/', pattern: '*.{json,jsonl,gz}*' };
  expect(await trial(settings)).toMatchObject({ found: expect.stringContaining('2 files match'), samples: [{ n: 1 }] });
  expect(events).toEqual([]);

  await run(settings);
  await expect
    .poll(() => events)
    .toEqual([
      { n: 1, isHistory: true },
      { n: 2, x: 1.5, isHistory: true },
    ]);
  await write({
    'in/0/log.jsonl': '{"n":3}\n',
    'in/.hidden.json': '{"n":0}',
    'in/d.json.part': '{"n":0}',
    'in/a.json': '[{"n":1}]',
  });
  await expect.poll(numbers).toEqual([1, 2, 3]);
  await appendFile(join(path, 'in/0/log.jsonl'), '{"n":4}\n');
  await worker.restart();
  await expect.poll(() => events.slice(2)).toEqual([{ n: 3 }, { n: 4 }]);
  await expect.poll(status).toMatchObject({ state: 'running', sent: 4, lastEvent: expect.any(String), warnings: [] });
});

test('half-written, broken and rewritten files are shown, send nothing, and hold up no other', async () => {
  const { path, numbers, run, status, write } = await setUp();
  const warnings = async () => (await status()).warnings;
  await write({
    'a.json': `[${'{"n":0},'.repeat(200_000)}`,
    'b.csv': Buffer.from('n,who\n2,Zoë\n', 'latin1'),
    'c.csv': 'n\n3\n',
    'd.pdf': '',
  });
  await run({ settle: '1h' });
  await expect.poll(async () => (await status()).facts).toContainEqual({ label: 'Still being written', value: 4 });

  await run();
  await expect
    .poll(warnings)
    .toEqual([
      expect.stringMatching(/^a.json: .*not valid JSON/),
      expect.stringMatching(/^b.csv: .*read.encoding: windows-1252\./),
      expect.stringMatching(/^d.pdf: .*read.format/),
    ]);
  expect(numbers()).toEqual([3]);

  await write({ 'a.json': '[{"n":1}]', 'c.csv': 'n\n30\n31\n' });
  await rm(join(path, 'd.pdf'));
  await run({ read: { encoding: 'windows-1252' } });
  await expect.poll(warnings).toEqual([expect.stringMatching(/^c.csv: .*begins differently/)]);
  expect(numbers().sort()).toEqual([1, 2, 3]);
  await run({ rewritten: 'read' });
  await expect.poll(warnings).toEqual([]);
  expect(numbers().slice(3)).toEqual([30, 31]);
});

test('crashes while a file is read and while it is sent lose and repeat nothing', async () => {
  const { numbers, run, write } = await setUp();
  const all = Array.from({ length: 7000 }, (_, n) => n);
  await write({ 'big.jsonl': all.map((n) => JSON.stringify({ n, pad: 'x'.repeat(1000) })).join('\n') });
  const crashes = [failAt(Feed.prototype, 'stage', [3]), failAt(BuiltInLog.prototype, 'append', [2, 8])];
  await run();
  await expect.poll(() => numbers().length).toBe(all.length);
  expect(numbers()).toEqual(all);
  expect(crashes.map(({ failures }) => failures)).toEqual([1, 2]);
});
