import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { FolderConnection } from '@/lib/connectors/folder';
import { CHANGED, type FileStore, type StoredFile } from '../files/store';

export { testConnection } from '../files/test-store';

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (!['ENOENT', 'ENOTDIR', 'ELOOP'].includes(error.code ?? '')) throw error;
}

/** Where a path leads, through any links, whether or not its end exists yet. */
async function leadsTo(path: string): Promise<string> {
  return (await realpath(path).catch(unlessMissing)) ?? join(await leadsTo(dirname(path)), basename(path));
}

async function allowedRoot(path: string): Promise<string> {
  const named = (process.env.STREAMGAUGE_FOLDERS ?? '').split(delimiter).filter(Boolean);
  if (named.length === 0)
    throw new Error('No folder is allowed yet. Whoever runs Streamgauge can name some in STREAMGAUGE_FOLDERS.');
  const allowed = await Promise.all(named.map((folder) => leadsTo(resolve(folder))));
  const root = await leadsTo(resolve(path)).catch(() => undefined);
  // Before anything else, so that the answer tells nothing of what is outside.
  if (!root || !allowed.some((folder) => isInside(folder, root)))
    throw new Error(`${path} is outside the folders that STREAMGAUGE_FOLDERS allows: ${named.join(', ')}.`);
  // It is not made, since it may be a disk that is not mounted.
  if (!(await stat(root).catch(unlessMissing))?.isDirectory()) throw new Error(`There is no folder ${path}.`);
  return root;
}

const versionOf = ({ size, mtimeMs }: Stats): string => `${size}/${mtimeMs}`;

export async function openStore({ path }: FolderConnection, signal: AbortSignal): Promise<FileStore> {
  const root = await allowedRoot(path);

  async function pathOf(name: string): Promise<string> {
    const real = await leadsTo(join(root, name));
    if (!isInside(root, real)) throw new Error(`${name} leads outside the connection’s folder.`);
    return real;
  }

  /** Links are not followed: each would be a way out, or a second name for a file that is read already. */
  async function* walk(folder: string, prefix: string): AsyncGenerator<StoredFile> {
    const real = await pathOf(folder);
    for (const entry of (await readdir(real, { withFileTypes: true }).catch(unlessMissing)) ?? []) {
      signal.throwIfAborted();
      const name = folder + entry.name;
      if (!name.startsWith(prefix) || entry.name.startsWith('.') || entry.name === 'lost+found') continue;
      if (entry.isDirectory()) yield* walk(`${name}/`, prefix);
      const stats = entry.isFile() && (await stat(join(real, entry.name)).catch(unlessMissing));
      // A copy may set an old mtime, but not an old ctime.
      if (stats) yield { name, version: versionOf(stats), changedAt: stats.ctimeMs };
    }
  }

  return {
    address: path,
    list: (prefix) => walk(prefix.slice(0, prefix.lastIndexOf('/') + 1), prefix),
    async *read({ name, version }) {
      const file = await open(await pathOf(name), constants.O_RDONLY | constants.O_NOFOLLOW);
      try {
        for await (const piece of file.createReadStream({ autoClose: false })) {
          signal.throwIfAborted();
          yield piece as Buffer;
        }
        if (versionOf(await file.stat()) !== version) throw new Error(CHANGED);
      } finally {
        await file.close();
      }
    },
    async write(name, content) {
      const target = await pathOf(name);
      const folder = dirname(target);
      // Hidden from readers until it is whole, and of its own name, so that two workers never write into one. A draft
      // that a kill leaves goes when its file is written again.
      const drafts = join(folder, `.${basename(target)}.tmp`);
      const draft = join(drafts, randomUUID());
      await mkdir(drafts, { recursive: true });
      try {
        await writeFile(draft, content, { flag: 'wx', flush: true, signal });
        await rename(draft, target);
      } finally {
        await rm(drafts, { recursive: true, force: true });
      }
      const entries = await open(folder);
      await entries.sync().finally(() => entries.close());
    },
    close() {},
  };
}
