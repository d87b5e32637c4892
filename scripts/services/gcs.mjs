// fake-gcs-server, which emulates Google Cloud Storage.
import { join } from 'node:path';
import { handOver } from './account.mjs';
import { expectOk, freePort, HOST } from './network.mjs';
import { fromGo } from './packages.mjs';

const VERSION = '1.56.1';

/** @type {import('./types.ts').Service} */
export const gcs = {
  variable: 'GCS_URL',

  async prepare(folder, { signal }) {
    const bin = await fromGo(`fake-gcs-server-${VERSION}`, `github.com/fsouza/fake-gcs-server@v${VERSION}`, signal);
    const port = await freePort();
    await handOver(folder);

    const address = `http://${HOST}:${port}`;
    const flags = {
      scheme: 'http',
      host: HOST,
      port,
      'external-url': address,
      'filesystem-root': join(folder, 'data'),
    };
    return {
      address,
      version: VERSION,
      command: [join(bin, 'fake-gcs-server'), ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
      probe: () => expectOk(`${address}/storage/v1/b`),
    };
  },
};
