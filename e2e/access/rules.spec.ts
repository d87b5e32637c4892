import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { type Door, findActions, findPages, findRoutes } from '@/e2e/access/doors';
import { type Rule, RULES } from '@/e2e/access/rules';
import type { Api } from '@/e2e/support/api';
import { expect, test } from '@/e2e/support/fixtures';
import { joinAs } from '@/e2e/support/people';

/** Written out, not taken from the product, so that a change to a role fails here. */
const MEETS: Record<string, Rule[]> = {
  stranger: [],
  'wrong token': [],
  'wall link': ['link'],
  'token for another topic': ['known'],
  'token that sends': ['known', 'send'],
  'token that views': ['known', 'view'],
  'token that inspects': ['known', 'inspect'],
  viewer: ['known', 'account', 'view'],
  editor: ['known', 'account', 'view', 'inspect', 'send', 'edit'],
  admin: ['known', 'account', 'view', 'inspect', 'send', 'edit', 'administer'],
};

interface Visitor {
  headers: Record<string, string>;
  link?: string;
}

const BOARD = 'kind: dashboard\nname: hall\ntiles: [{ type: table, title: Sales, dataset: sales }]';

async function visitorsOf(api: Api, people: Record<string, Page>): Promise<Record<string, Visitor>> {
  const post = <Reply>(path: string, body: object) => api.call<Reply>('POST', path, JSON.stringify(body));
  const bearer = (token: string): Visitor => ({ headers: { Authorization: `Bearer ${token}` } });
  const token = async (scope: object) =>
    bearer((await post<{ token: string }>('/tokens', { name: 'a', ...scope })).token);
  await api.apply(BOARD);
  const link = basename((await post<{ path: string }>('/wall/links', { name: 'Hall', dashboards: ['hall'] })).path);

  const visitors: Record<string, Visitor> = {
    stranger: { headers: {} },
    'wrong token': bearer('wrong'),
    'wall link': { ...bearer(link), link },
    'token for another topic': await token({ rights: ['send'], topics: ['other'] }),
    'token that sends': await token({ rights: ['send'] }),
    'token that views': await token({ rights: ['view'] }),
    'token that inspects': await token({ rights: ['inspect'] }),
  };
  for (const [role, page] of Object.entries(people)) {
    const cookies = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);
    visitors[role] = { headers: { Cookie: cookies.join('; ') } };
    await page.close();
  }
  return visitors;
}

async function knock(url: string, door: Door, { headers, link = 'nothing' }: Visitor): Promise<number> {
  const { method, path, actionId, page } = door;
  // An action that takes its arguments apart must get as far as its check.
  const body = actionId ? [{}, {}, {}] : { feeds: { a: { link, id: 'nothing' } } };
  const reply = await fetch(url + path, {
    method,
    redirect: 'manual',
    headers: { ...headers, Origin: url, ...(actionId && { 'Next-Action': actionId }) },
    body: ['GET', 'HEAD'].includes(method) ? undefined : JSON.stringify(body),
  });
  expect(reply.headers.get('x-nextjs-action-not-found'), door.name).toBeNull();
  if (!page) await reply.body?.cancel();
  // A page with a loading state has sent its 200 before it is refused.
  const late = page && /NEXT_HTTP_ERROR_FALLBACK;(40[13])/.exec(await reply.text());
  return late ? Number(late[1]) : reply.status;
}

const allowedBy = (rule: Rule): string[] =>
  Object.keys(MEETS).filter((who) => rule === 'anyone' || MEETS[who].includes(rule));

/** The line to add, with the rules that fit what the door does now. Whether it should is for its author to judge. */
function lineFor(name: string, admitted: string[]): string {
  const rules = [...new Set<Rule>(['anyone', ...Object.values(MEETS).flat()])];
  const fitting = rules.filter((rule) => allowedBy(rule).join() === admitted.join());
  return `No rule. Add to e2e/access/rules.ts:  '${name}': '${fitting.join(' or ') || `? It lets in: ${admitted.join(', ')}`}',`;
}

test('every route, page and server action lets in just whom its rule says', async ({ server, api, page, browser }) => {
  test.slow();
  const [viewer, editor] = [await joinAs(browser, api, 'viewer'), await joinAs(browser, api, 'editor')];
  const visitors = await visitorsOf(api, { viewer, editor, admin: page });
  // Signing out goes last, since it ends the visitors' sessions.
  const actions = findActions().toSorted(
    (a, b) => Number(a.name.endsWith(' signOut')) - Number(b.name.endsWith(' signOut')),
  );
  const faults = new Set<string>();
  const unused = new Set(Object.keys(RULES));

  for (const door of [...findRoutes(), ...findPages(), ...actions]) {
    const { name, method } = door;
    const statusFor = (who: string): Promise<number> => knock(server.url, door, visitors[who]);
    // Either we or Next.js answer for a method that a route leaves out, and none of the route's code runs.
    const isLeftOut = (status: number): boolean => status === 405 || (method === 'OPTIONS' && status === 204);
    if (!door.page && !door.actionId && !RULES[name] && isLeftOut(await statusFor('admin'))) {
      const status = await statusFor('stranger');
      if (status !== 401 && !isLeftOut(status)) faults.add(`${name} gives a stranger ${status}.`);
      continue;
    }

    const statuses = await Promise.all(Object.keys(MEETS).map(statusFor));
    const admitted = Object.keys(MEETS).filter((_, index) => ![401, 403].includes(statuses[index]));
    const rule = RULES[name] as Rule | undefined;
    unused.delete(name);
    if (!rule) faults.add(lineFor(name, admitted));
    else if (admitted.join() !== allowedBy(rule).join())
      faults.add(`${name} is for “${rule}”, but lets in: ${admitted.join(', ')}.`);
    // A check in a layout alone would give the right status, while the page's data still went out in the reply.
    if (
      door.page &&
      !admitted.includes('stranger') &&
      !readFileSync(door.page, 'utf8').includes('await requireCaller(')
    ) {
      faults.add(`${name} does not call requireCaller itself.`);
    }
  }

  const stale = [...unused].map((name) => `${name} has a rule, but is gone.`);
  expect([...faults, ...stale].join('\n')).toBe('');
});
