import { expect, test } from 'vitest';
import { hasAdmin, issueSetupLink, setUpAdmin } from '@/lib/control/access/setup';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';

freshControl();

const SERVER = 'http://127.0.0.1:3000';
const newToken = async () => new URL(await issueSetupLink(SERVER)).searchParams.get('token');
const person = (name: string) => ({ email: `${name}@example.com`, password: 'correct horse battery' });

test('only the latest link works, and none is issued once there is an admin', async () => {
  await expect(setUpAdmin('', person('eve'))).rejects.toThrow('set-up link');
  const [earlier, latest] = [await newToken(), await newToken()];
  await expect(setUpAdmin(earlier, person('eve'))).rejects.toThrow('set-up link');
  expect(await hasAdmin()).toBe(false);

  await setUpAdmin(latest, person('ada'));
  expect(await issueSetupLink(SERVER)).toBeNull();
});

test('a link that is used several times at once makes one admin', async () => {
  const token = await newToken();
  const results = await Promise.allSettled(['ada', 'bob', 'cy'].map((name) => setUpAdmin(token, person(name))));
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await control().user.count()).toBe(1);
});
