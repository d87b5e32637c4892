// OpenSearch and Postgres refuse to run as root, so root runs every server as nobody.
import { execFileSync } from 'node:child_process';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTool } from './tool.mjs';

const isRoot = process.getuid?.() === 0;

/** @param {string} flag */
const nobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));

/** Spawn options for whoever runs the servers. */
export const serverAccount = isRoot ? { uid: nobody('-u'), gid: nobody('-g') } : {};

// Root's home, and so perhaps its TMPDIR, is closed to that account.
const caches = isRoot ? '/var/cache' : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
export const cacheFolder = resolve(process.env.STREAMGAUGE_TEST_CACHE || join(caches, 'streamgauge-services'));
export const scratchFolder = isRoot ? '/tmp' : tmpdir();

/**
 * Gives a folder and its contents to the servers' account.
 * @param {string} folder
 */
export async function handOver(folder) {
  if (isRoot) await runTool(['chown', '-R', `${serverAccount.uid}:${serverAccount.gid}`, folder]);
}

/**
 * Servers get none of the caller's environment, where a stray PGPORT or JAVA_OPTS would change them.
 * @param {string} folder
 */
export function serverEnv(folder) {
  return /** @type {NodeJS.ProcessEnv} */ ({ PATH: '/usr/bin:/bin', HOME: folder, TMPDIR: folder });
}
