import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe } from 'vitest';
import { describeOnPostgres } from '@/lib/control/testing/postgres';
import { OPENSEARCH_URL } from '../../datasets/testing/stores';
import { KAFKA } from '../../testing/service';

export function describeOnBoth(name: string, suite: (env: Record<string, string>, isBuiltIn: boolean) => void): void {
  describe(name, () => suite({}, true));
  describe.skipIf(!KAFKA || !OPENSEARCH_URL)('on Kafka and OpenSearch', () =>
    describeOnPostgres(name, () => suite({ KAFKA_BROKERS: KAFKA!, OPENSEARCH_URL: OPENSEARCH_URL! }, false)),
  );
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? join(entry.parentPath, entry.name) : [],
  );

export const bytesIn = (folder: string, named: RegExp): number =>
  filesIn(folder).reduce(
    (sum, file) =>
      sum + (named.test(relative(folder, file)) ? (statSync(file, { throwIfNoEntry: false })?.size ?? 0) : 0),
    0,
  );

/** The files whose bytes hold the text, with blobs unpacked. */
export function filesWith(folder: string, text: string): string[] {
  const contentOf = (file: string): Buffer =>
    file.includes('blobs') ? gunzipSync(readFileSync(file)) : readFileSync(file);
  return filesIn(folder).flatMap((file) => (contentOf(file).includes(text) ? relative(folder, file) : []));
}
