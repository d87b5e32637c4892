import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { handOver, serverAccount, serverEnv } from './account.mjs';
import { freePort, HOST } from './network.mjs';
import { fromConda } from './packages.mjs';
import { runTool } from './tool.mjs';

const VERSION = '18';
const NAME = 'streamgauge';

/** @param {AbortSignal} signal */
export async function programsOfPostgres(signal) {
  return join(await fromConda(`postgres-${VERSION}`, [`postgresql=${VERSION}`], signal), 'bin');
}

/** @type {import('./types.ts').Service} */
export const postgres = {
  variable: 'DATABASE_URL',

  async prepare(folder, { signal }) {
    const bin = await programsOfPostgres(signal);
    const port = await freePort();
    const password = randomUUID();
    await writeFile(join(folder, 'password'), password);
    await handOver(folder);

    const asServer = { ...serverAccount, cwd: folder, env: serverEnv(folder), signal };
    const settings = Object.entries({
      listen_addresses: HOST,
      port,
      unix_socket_directories: '',
      wal_level: 'logical',
      max_connections: 200,
      // In the data folder, so that a killed server leaves nothing in /dev/shm.
      dynamic_shared_memory_type: 'mmap',
    }).map(([name, value]) => `--set=${name}=${value}`);
    const access = [`--username=${NAME}`, '--pwfile=password', '--auth=scram-sha-256'];
    // A language's collation, as most real databases have, so that code which expects byte order fails here.
    const locale = ['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en-US'];
    await runTool([join(bin, 'initdb'), '--pgdata=data', '--no-sync', ...access, ...locale, ...settings], asServer);
    const server = join(bin, 'postgres');
    await runTool([server, '--single', '-D', 'data', 'postgres'], { ...asServer, input: `CREATE DATABASE ${NAME}\n` });

    const address = `postgresql://${NAME}:${password}@${HOST}:${port}/${NAME}`;
    return {
      address,
      version: VERSION,
      command: [server, '-D', 'data'],
      probe: () => runTool([join(bin, 'psql'), '--no-psqlrc', '--command=SELECT 1', address], asServer),
      // SIGTERM would wait for every client to leave.
      stopSignal: 'SIGINT',
      discardSignal: 'SIGQUIT',
    };
  },
};
