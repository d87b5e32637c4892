import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** One way into the server. */
export interface Door {
  /** Its key in the table of rules. */
  name: string;
  method: string;
  path: string;
  actionId?: string;
  /** The file of a page. */
  page?: string;
}

interface ActionEntry {
  filename: string;
  exportedName: string;
  /** By the pages that carry it, such as `app/(shell)/walls/page`. */
  workers: Record<string, unknown>;
}

/** `(shell)/apps/[name]/page.tsx` gives `/apps/[name]`. */
function patternOf(file: string): string {
  const folders = dirname(file).split(/[\\/]/);
  return `/${folders.filter((folder) => !/^[(.]/.test(folder)).join('/')}`;
}

/** Nothing has this name, so a call that is let in finds nothing to change. */
const pathOf = (file: string): string => patternOf(file).replace(/\[[^/]+\]/g, 'nothing');

function filesOf(kind: 'route' | 'page'): string[] {
  return readdirSync(join(ROOT, 'app'), { recursive: true, encoding: 'utf8' })
    .filter((file) => new RegExp(`^${kind}\\.[jt]sx?$`).test(basename(file)))
    .filter((file) => !file.split(sep).some((folder) => folder.startsWith('_')))
    .sort();
}

/** Every method, whether or not the route takes it. `HEAD` goes by the rule for `GET`. */
export function findRoutes(): Door[] {
  return filesOf('route').flatMap((file) =>
    METHODS.map((method) => ({
      name: `${method.replace('HEAD', 'GET')} ${patternOf(file)}`,
      method,
      path: pathOf(file),
    })),
  );
}

export function findPages(): Door[] {
  return filesOf('page').map((file) => ({
    name: `page ${patternOf(file)}`,
    method: 'GET',
    path: pathOf(file),
    page: join(ROOT, 'app', file),
  }));
}

/** From the build's own list, which is what the server goes by. */
export function findActions(): Door[] {
  const manifest = readFileSync(join(ROOT, '.next/server/server-reference-manifest.json'), 'utf8');
  const { node } = JSON.parse(manifest) as { node: Record<string, ActionEntry> };
  return Object.entries(node).map(([actionId, { filename, exportedName, workers }]) => ({
    // The bundlers differ in where a file's name starts.
    name: `action ${dirname(filename)
      .replace(/^(.*?\/)?app\//, '')
      .replace(/^\(\w+\)\//, '')} ${exportedName}`,
    method: 'POST',
    path: pathOf(Object.keys(workers)[0].replace(/^app\//, '')),
    actionId,
  }));
}
