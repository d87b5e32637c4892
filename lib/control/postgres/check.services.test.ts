import { randomUUID } from 'node:crypto';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { checkPostgres } from '@/lib/control/postgres/check';
import { openPostgres } from '@/lib/control/postgres/open';
import { postgresSettings } from '@/lib/control/postgres/settings';
import { asAdministrator, describeOnPostgres, freshSchemaUrl } from '@/lib/control/testing/postgres';

const settingsWith = (changes: object) => postgresSettings(Object.assign(new URL(freshSchemaUrl()), changes).href);
const uniqueName = () => `test_${randomUUID().slice(0, 8)}`;

describeOnPostgres('the check of a database', () => {
  test('passes a good one, and creates nothing', async () => {
    const settings = settingsWith({});
    await checkPostgres(settings);
    expect(await checkPostgres(settings)).toMatch(/^Postgres [\d.]+, new schema Test-/);
  });

  test.each([
    [{ password: 'wrong' }, 'user name or password'],
    [{ password: '' }, 'user name or password'],
    [{ pathname: 'missing' }, 'Create that database'],
    [{ search: 'sslmode=verify-full' }, 'Turn TLS on'],
    [{ search: 'sslrootcert=missing.pem' }, 'Check the paths'],
  ])('says what to change for %o', async (changes, advice) => {
    await expect(checkPostgres(settingsWith(changes))).rejects.toThrow(advice);
  });

  test('says when nothing listens', async () => {
    await expect(checkPostgres(settingsWith({ port: await getPort() }))).rejects.toThrow('Nothing listens there');
  });

  test('refuses a database that cannot hold every character', async () => {
    const name = uniqueName();
    // It goes with the server: dropping a database waits for all that other tests have written to reach the disk.
    await asAdministrator(`CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'LATIN1'`);
    await expect(checkPostgres(settingsWith({ pathname: name }))).rejects.toThrow('is in LATIN1');
  });

  test('gives a user with no rights the one statement that is enough', async () => {
    const [username, password] = [uniqueName(), randomUUID()];
    await asAdministrator(`CREATE USER ${username} PASSWORD '${password}'`);
    onTestFinished(async () => void (await asAdministrator(`DROP OWNED BY ${username}; DROP USER ${username}`)));
    const settings = settingsWith({ username, password });

    const { message } = await checkPostgres(settings).catch((error) => error);
    await asAdministrator(/CREATE SCHEMA .*/.exec(message)[0]);

    const { client, migrate, migrations } = openPostgres(settings);
    await migrate(migrations);
    expect(await client.setting.count()).toBe(0);
    await client.$disconnect();
  });
});
