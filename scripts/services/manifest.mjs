// How tests find the running servers: one variable names the run's folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const FOLDER_VARIABLE = 'STREAMGAUGE_TEST_SERVICES';
export const MANIFEST_FILE = 'services.json';
export const CONTROL_SOCKET = 'control.sock';

export function runFolder() {
  const folder = process.env[FOLDER_VARIABLE];
  if (!folder) throw new Error('This needs real servers. Run it through `npm run with-services -- COMMAND`.');
  return folder;
}

/**
 * Undefined when this run has no such server, which is the cue to skip its tests.
 * @param {import('./types.ts').ServiceName} name
 */
export function serviceInfo(name) {
  if (!process.env[FOLDER_VARIABLE]) return undefined;
  /** @type {import('./types.ts').Manifest} */
  const manifest = JSON.parse(readFileSync(join(runFolder(), MANIFEST_FILE), 'utf8'));
  return manifest[name];
}

export function kafkaDetails() {
  const details = serviceInfo('kafka')?.kafka;
  if (!details) throw new Error('This needs Kafka. Run it through `npm run with-services -- COMMAND`.');
  return details;
}
