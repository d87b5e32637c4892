import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { openEventFile, type EventFile } from '@/processing/files/open-event-file';

const folder = mkdtempSync(join(tmpdir(), 'streamgauge-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function linesIn(file: EventFile): Promise<string[]> {
  const all: string[] = [];
  for await (const { lines } of file.chunks) all.push(...lines);
  return all;
}

test('the format is that of the extension under .gz, and progress is in stored bytes', async () => {
  const packed = gzipSync('a,b\n1,2\n');
  const file = await openEventFile(saved('SALES.CSV.GZ', packed));
  expect([file.size, file.bytesRead()]).toEqual([packed.length, 0]);
  expect(await linesIn(file)).toEqual(['{"a":1,"b":2}']);
  expect(file.bytesRead()).toBe(packed.length);
});

test('a format that is given beats the extension', async () => {
  expect(await linesIn(await openEventFile(saved('dump.csv', '[{"a":1}]'), { format: 'json' }))).toEqual(['{"a":1}']);
});

test('problems name the file', async () => {
  await expect(linesIn(await openEventFile(saved('cut.json', '[\n{')))).rejects.toThrow(/cut\.json: line 2: /);
  await expect(openEventFile(join(folder, 'none.csv'))).rejects.toThrow(/none\.csv: there is no such file/);
  await expect(openEventFile(folder, { format: 'csv' })).rejects.toThrow('it is a folder');
  await expect(openEventFile('sales.ods')).rejects.toThrow('Save it as xlsx or CSV');
  await expect(openEventFile('-')).rejects.toThrow(/standard input\. Add --format/);
});
