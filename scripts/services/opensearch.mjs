import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { handOver } from './account.mjs';
import { jvmOptions } from './jvm.mjs';
import { expectOk, freePort, HOST } from './network.mjs';
import { fromCondaWithJava } from './packages.mjs';

/** @type {Record<string, string>} */
export const OPENSEARCH_VERSIONS = { 2: '2.19.1', 3: '3.5.0' };

/** @type {import('./types.ts').Service} */
export const opensearch = {
  variable: 'OPENSEARCH_URL',

  async prepare(folder, settings) {
    const version = OPENSEARCH_VERSIONS[settings.opensearch];
    const specs = [`opensearch=${version}`];
    const { prefix, javaHome } = await fromCondaWithJava(`opensearch-${version}`, specs, settings.signal);
    const home = join(prefix, 'libexec/opensearch');
    // The package lacks this folder, and the server will not start without it.
    await mkdir(join(home, 'plugins'), { recursive: true });

    const [port, transportPort] = [await freePort(), await freePort()];
    const config = join(folder, 'config');
    await cp(join(home, 'config'), config, { recursive: true });
    await writeFile(
      join(config, 'opensearch.yml'),
      stringify({
        'discovery.type': 'single-node',
        'network.host': HOST,
        'http.port': port,
        'transport.port': transportPort,
        'path.data': join(folder, 'data'),
        'path.logs': join(folder, 'logs'),
        'cluster.routing.allocation.disk.threshold_enabled': false,
      }),
    );
    await mkdir(join(config, 'jvm.options.d'), { recursive: true });
    await writeFile(
      join(config, 'jvm.options.d/test.options'),
      [...jvmOptions(folder, 1024, settings), '-XX:-AlwaysPreTouch', '-XX:-HeapDumpOnOutOfMemoryError'].join('\n'),
    );
    // The stock options log garbage collection to the home folder, which is shared and read-only.
    const stock = await readFile(join(config, 'jvm.options'), 'utf8');
    await writeFile(join(config, 'jvm.options'), stock.replace(/^.*logs\/gc\.log.*$/gm, ''));
    await handOver(folder);

    const address = `http://${HOST}:${port}`;
    return {
      address,
      version,
      command: [join(home, 'bin/opensearch')],
      env: { OPENSEARCH_JAVA_HOME: javaHome, OPENSEARCH_PATH_CONF: config, OPENSEARCH_TMPDIR: folder },
      // Yellow means that every primary shard is back after a restart.
      probe: () => expectOk(`${address}/_cluster/health?wait_for_status=yellow&timeout=5s`),
    };
  },
};
