import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { expect, test } from '@/e2e/support/fixtures';

const APP = join(import.meta.dirname, '../../app');
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
const OPEN_CALLS = ['GET /api/v1/health', 'HEAD /api/v1/health'];
const OPEN_PAGES = ['/sign-in', '/setup'];
/** Its address is its credential. */
const WALL_PAGE = '/wall/demo-orders';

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

/** The calls, of all methods on all routes, that are not refused. */
async function answeredWith(url: string, headers: Record<string, string>): Promise<string[]> {
  const answered = [];
  for (const { path } of find('route')) {
    for (const method of METHODS) {
      const reply = await fetch(url + path, { method, headers });
      await reply.body?.cancel();
      // Next.js itself answers for a method that a route leaves out, and runs none of our code.
      const unhandled = reply.status === 405 || (method === 'OPTIONS' && reply.status === 204);
      if (reply.status !== 401 && !unhandled) answered.push(`${method} ${path}`);
    }
  }
  return answered;
}

test.use({ demo: true });

test('no route answers without credentials, or with a wrong token', async ({ server }) => {
  expect(find('route').map(({ path }) => path)).toContain('/api/v1/query');
  expect(await answeredWith(server.url, {})).toEqual(OPEN_CALLS);
  expect(await answeredWith(server.url, { Authorization: 'Bearer wrong' })).toEqual(OPEN_CALLS);
});

test('every page checks the caller itself, and sends a stranger to sign in', async ({ stranger }) => {
  const pages = find('page').filter(({ path }) => ![...OPEN_PAGES, WALL_PAGE].includes(path));
  expect(pages.map(({ path }) => path)).toContain('/settings/tokens');

  for (const { file, path } of pages) {
    // A check in a layout alone would pass the rest of this test, while the page's data still went out in the reply.
    expect(readFileSync(file, 'utf8'), path).toContain('await requireCaller(');
    await stranger.goto(path, { waitUntil: 'commit' });
    await expect(stranger, path).toHaveURL(/\/sign-in/);
  }
});

test('a wall link opens its own page and stream, and nothing else', async ({ server, api, stranger }) => {
  const request = JSON.stringify({ name: 'Hall', dashboards: ['demo-orders'] });
  const { path: link } = await api.call<{ path: string }>('POST', '/wall/links', request);

  await stranger.goto(WALL_PAGE);
  await expect(stranger.getByRole('heading', { name: 'This wall has nothing to show' })).toBeVisible();
  await stranger.goto(link);
  await expect(stranger.getByRole('heading', { level: 1 })).toHaveText('Orders');
  expect(await stranger.context().cookies()).toEqual([]);

  expect(await answeredWith(server.url, { Authorization: `Bearer ${basename(link)}` })).toEqual(OPEN_CALLS);
});
