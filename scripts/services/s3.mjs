// SeaweedFS, with its S3 gateway.
import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { handOver } from './account.mjs';
import { expectOk, freePort, HOST } from './network.mjs';
import { fromConda } from './packages.mjs';

const VERSION = '4.18';

/** @type {import('./types.ts').Service} */
export const s3 = {
  variable: 'S3_URL',

  async prepare(folder, { signal }) {
    const home = await fromConda(`seaweedfs-${VERSION}`, [`seaweedfs=${VERSION}`], signal);
    const key = { accessKeyId: 'streamgauge', secretAccessKey: randomUUID() };
    const credentials = [{ accessKey: key.accessKeyId, secretKey: key.secretAccessKey }];
    const identities = [{ name: 'streamgauge', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
    await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
    await mkdir(join(folder, 'data'));
    await handOver(folder);

    /** @type {Record<string, string | number | boolean>} */
    const flags = {
      ...{ dir: 'data', ip: HOST, 'ip.bind': HOST, s3: true, 's3.config': 's3.json', 's3.port.iceberg': 0 },
      // Each bucket takes volumes of its own, so they are many and small.
      ...{ 'master.volumeSizeLimitMB': 64, 'volume.max': 1000, 'volume.minFreeSpace': 0 },
      ...{ 'volume.preStopSeconds': 0, 'master.telemetry': false },
    };
    for (const part of ['master', 'volume', 'filer', 's3'])
      for (const port of ['port', 'port.grpc']) flags[`${part}.${port}`] = await freePort();

    const address = `http://${HOST}:${flags['s3.port']}`;
    return {
      address,
      version: VERSION,
      key,
      command: [join(home, 'bin/weed'), 'server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
      async probe() {
        await expectOk(`${address}/healthz`);
        // Fails until the master has a volume server to write to.
        await expectOk(`http://${HOST}:${flags['master.port']}/dir/assign`);
      },
    };
  },
};
