import { fileURLToPath } from 'node:url';
import { kafkaDetails } from '../manifest.mjs';
import { runTool } from '../tool.mjs';

const PROGRAM = fileURLToPath(new URL('Produce.java', import.meta.url));

/** @param {import('../types.ts').Bytes | null | undefined} bytes */
const base64 = (bytes) => (bytes === null || bytes === undefined ? null : Buffer.from(bytes).toString('base64'));

/** @param {import('../types.ts').JavaRecord} record */
function encode({ key, value, headers = {}, partition, timestamp }) {
  const pairs = Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((one) => ({ name, value: base64(one) })),
  );
  return { key: base64(key), value: base64(value), headers: pairs, partition, timestamp };
}

/**
 * Writes to existing topics with Kafka's own producer. Each call starts a JVM, so pass many jobs at once.
 * @param {import('../types.ts').JavaJob[]} jobs
 * @returns {Promise<import('../types.ts').Written[][]>} Where each record of each job landed.
 */
export async function produceWithJava(jobs) {
  const { java, classpath, listeners } = kafkaDetails();
  const input = JSON.stringify(
    jobs.map(({ topic, codec = 'none', transaction, records }) => ({
      topic,
      codec,
      transaction,
      records: records.map(encode),
    })),
  );
  const options = ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-Dorg.slf4j.simpleLogger.defaultLogLevel=error'];
  return JSON.parse(await runTool([java, ...options, '-cp', classpath, PROGRAM, listeners.plaintext], { input }));
}
