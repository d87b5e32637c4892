import { expect, onTestFinished, test } from 'vitest';
import { applyDefinitions, listDefinitions } from '@/lib/control/catalogue';
import { connection } from '@/lib/control/connection';
import { closeControl, control, migrateControl, openControl, pingControl } from '@/lib/control/database';
import { openPostgres } from '@/lib/control/postgres/open';
import { postgresSettings } from '@/lib/control/postgres/settings';
import { readSetting, writeSetting } from '@/lib/control/settings';
import { freshControl } from '@/lib/control/testing/database';
import { describeOnPostgres, dropSchema, freshSchemaUrl } from '@/lib/control/testing/postgres';

const DOWN = { details: { status: 503, detail: expect.stringMatching(/^Postgres is not available: \w/) } };
const app = (name: string) => `kind: app\nname: ${name}\ningress:\n  topic: in\n`;

describeOnPostgres('control data', () => {
  const place = freshControl();

  test('servers that start together all migrate, into a schema of their own', async () => {
    await writeSetting('demo', 'on');
    const url = freshSchemaUrl();
    onTestFinished(() => dropSchema(url));
    const servers = Array.from({ length: 6 }, () => openPostgres(postgresSettings(url)));

    await Promise.all(servers.map(({ migrate, migrations }) => migrate(migrations)));

    expect(await servers[0].client.migration.count()).toBe(connection().migrations.length);
    expect(await servers[0].client.setting.count()).toBe(0);
    await servers[0].client.$disconnect();
  });

  test('names are in byte order, whatever the collation', async () => {
    await applyDefinitions(['ab', 'a_c', 'a-d', 'a1'].map(app).join('---\n'), 'ada');
    expect((await listDefinitions()).map(({ definition }) => definition.name)).toEqual(['a-d', 'a1', 'a_c', 'ab']);
  });

  test('every kind of call names Postgres when it cannot connect, and never the password', async () => {
    const url = Object.assign(new URL(place.url), { password: 'not-the-password' });
    await closeControl();
    await openControl(place.dataDir, url.href);

    for (const call of [pingControl, migrateControl, () => readSetting('a'), () => applyDefinitions(app('a'), 'ada')]) {
      const error = await call().catch((error) => error);
      expect(error).toMatchObject(DOWN);
      expect(error.stack + JSON.stringify(error)).not.toContain(url.password);
    }
  });

  test('a connection that is lost in a transaction undoes it, and the next call works', async () => {
    const broken = control().$transaction(async (transaction) => {
      await transaction.setting.create({ data: { name: 'a', value: '1' } });
      await transaction.$executeRaw`SELECT pg_terminate_backend(pg_backend_pid())`;
    });
    await expect(broken).rejects.toMatchObject(DOWN);
    expect(await readSetting('a')).toBeUndefined();
  });

  test('a fault in the request is not blamed on Postgres', async () => {
    await expect(writeSetting('a', '\0')).rejects.toMatchObject({ details: { status: 400 } });
    await expect(control().$queryRaw`SELECT 1 / 0`).rejects.toMatchObject({ code: 'P2010' });
  });
});
