// Apicurio Registry, which serves Confluent's API under a path.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { handOver } from './account.mjs';
import { jvmOptions } from './jvm.mjs';
import { expectOk, freePort, HOST } from './network.mjs';
import { fromMaven, javaRuntime } from './packages.mjs';
import { runTool } from './tool.mjs';

const VERSION = '2.3.1.Final';
const ARTIFACT = 'apicurio-registry-app';

/** @param {string} folder */
async function unpack(folder) {
  const archive = join(folder, 'lib', `${ARTIFACT}-${VERSION}-all.tar.gz`);
  await runTool(['tar', '-xzf', archive, '--no-same-owner'], { cwd: folder });
  await rm(archive);
}

/** @type {import('./types.ts').Service} */
export const schemaRegistry = {
  variable: 'SCHEMA_REGISTRY_URL',

  async prepare(folder, settings) {
    const { signal } = settings;
    const { java } = await javaRuntime(signal);
    const home = await fromMaven(
      `apicurio-${VERSION}`,
      [{ groupId: 'io.apicurio', artifactId: ARTIFACT, version: VERSION, type: 'tar.gz', classifier: 'all' }],
      { signal, transitive: false, finish: unpack },
    );
    const port = await freePort();
    await handOver(folder);

    const address = `http://${HOST}:${port}/apis/ccompat/v6`;
    return {
      address,
      version: VERSION,
      command: [
        java,
        ...jvmOptions(folder, 512, settings),
        `-Dquarkus.http.host=${HOST}`,
        `-Dquarkus.http.port=${port}`,
        // On disk and written at each commit, so that schemas outlive a kill.
        `-Dquarkus.datasource.jdbc.url=jdbc:h2:file:${join(folder, 'data')};WRITE_DELAY=0`,
        '-jar',
        join(home, `${ARTIFACT}-${VERSION}-runner.jar`),
      ],
      probe: () => expectOk(`${address}/subjects`),
    };
  },
};
