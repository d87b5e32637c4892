import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { expect, test } from '@/e2e/support/fixtures';

const APP = join(import.meta.dirname, '../../app');
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
const OPEN_CALLS = ['GET /api/v1/health', 'HEAD /api/v1/health'];
const OPEN_PAGES = ['/sign-in', '/setup'];

/** Every such file under app/, so that a new one is tested without being listed. */
function find(kind: 'route' | 'page'): { file: string; path: string }[] {
  return readdirSync(APP, { recursive: true, encoding: 'utf8' })
    .filter((file) => new RegExp(`^${kind}\\.[jt]sx?$`).test(basename(file)))
    .map((file) => ({ file: join(APP, file), folders: file.split(sep).slice(0, -1) }))
    .filter(({ folders }) => !folders.some((folder) => folder.startsWith('_')))
    .map(({ file, folders }) => {
      const segments = folders.filter((folder) => !folder.startsWith('('));
      return { file, path: `/${segments.map((part) => (part.startsWith('[') ? 'demo-orders' : part)).join('/')}` };
    });
}

test.use({ demo: true });

test('no route answers without credentials, or with a wrong token', async ({ server }) => {
  const paths = find('route').map(({ path }) => path);
  expect(paths).toContain('/api/v1/query');

  for (const headers of [{}, { Authorization: 'Bearer wrong' }]) {
    const answered = [];
    for (const path of paths) {
      for (const method of METHODS) {
        const reply = await fetch(server.url + path, { method, headers });
        await reply.body?.cancel();
        // Next.js itself answers for a method that a route leaves out, and runs none of our code.
        const unhandled = reply.status === 405 || (method === 'OPTIONS' && reply.status === 204);
        if (reply.status !== 401 && !unhandled) answered.push(`${method} ${path}`);
      }
    }
    expect(answered).toEqual(OPEN_CALLS);
  }
});

test('every page checks the caller itself, and sends a stranger to sign in', async ({ stranger }) => {
  const pages = find('page').filter(({ path }) => !OPEN_PAGES.includes(path));
  expect(pages.map(({ path }) => path)).toContain('/settings/tokens');

  for (const { file, path } of pages) {
    // A check in a layout alone would pass the rest of this test, while the page's data still went out in the reply.
    expect(readFileSync(file, 'utf8'), path).toContain('await requireCaller(');
    await stranger.goto(path, { waitUntil: 'commit' });
    await expect(stranger, path).toHaveURL(/\/sign-in/);
  }
});
