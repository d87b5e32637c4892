import { existsSync } from 'node:fs';
import { access, constants, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { cacheFolder } from './account.mjs';
import { notice } from './notice.mjs';

/**
 * Gives the cache's folder of this name, filling it first unless an earlier run finished doing so.
 * @param {string} name
 * @param {(folder: string) => Promise<unknown>} fill Must not use the cache itself. The folder does not exist yet.
 */
export async function cached(name, fill) {
  const folder = join(cacheFolder, name);
  // A conda environment cannot be moved, so a marker takes the place of an atomic rename.
  const marker = join(folder, '.complete');
  if (existsSync(marker)) return folder;

  await mkdir(cacheFolder, { recursive: true });
  await access(cacheFolder, constants.W_OK);
  // One lock for all entries, since the package clients share their own download caches.
  const release = await lockfile.lock(cacheFolder, {
    lockfilePath: join(cacheFolder, '.lock'),
    stale: 30_000,
    retries: { forever: true, minTimeout: 200, maxTimeout: 200 },
  });
  try {
    if (!existsSync(marker)) {
      notice(`Fetching ${name} into ${cacheFolder}`);
      await rm(folder, { recursive: true, force: true });
      await fill(folder);
      await writeFile(marker, '');
    }
    return folder;
  } finally {
    await release();
  }
}
