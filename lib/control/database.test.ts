import { execFile } from 'node:child_process';
import { chmod, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { closeControl, control, migrateControl, openControl } from '@/lib/control/database';
import { installationSecret, readSetting, writeSetting } from '@/lib/control/settings';
import { freshControl } from '@/lib/control/testing/database';

const place = freshControl();

test('settings and secrets outlive a restart', async () => {
  await writeSetting('demo', 'on');
  await writeSetting('demo', 'removed');
  const secret = await installationSecret('hash');

  await closeControl();
  await openControl(place.dataDir, place.url);
  await migrateControl();

  expect(await readSetting('demo')).toBe('removed');
  expect(await readSetting('other')).toBeUndefined();
  expect(await installationSecret('hash')).toBe(secret);
  expect(await installationSecret('auth')).not.toBe(secret);
});

test('the migrations make a table for every model, with all its columns', async () => {
  const models = Object.keys(control()).filter((key) => /^[a-z]/.test(key) && key !== 'constructor');
  expect(models).toContain('definitionVersion');
  for (const model of models) await expect(control()[model].findMany()).resolves.toBeInstanceOf(Array);
});

test.skipIf(place.isPostgres || process.platform === 'win32')(
  'only the owner can read the database and its log',
  async () => {
    const modes = async () => {
      const files = await readdir(place.dataDir);
      const mode = async (file) => [file, (await stat(join(place.dataDir, file))).mode & 0o777];
      return Object.fromEntries(await Promise.all(files.map(mode)));
    };
    await installationSecret('auth');
    expect(await modes()).toEqual({ 'control.db': 0o600, 'control.db-wal': 0o600, 'control.db-shm': 0o600 });

    await closeControl();
    await chmod(join(place.dataDir, 'control.db'), 0o644);
    await openControl(place.dataDir, place.url);
    expect(await modes()).toMatchObject({ 'control.db': 0o600 });
  },
);

test('processes that write at once wait their turn, and agree on one secret', async () => {
  const script = `
    import { closeControl, openControl } from '@/lib/control/database';
    import { installationSecret, writeSetting } from '@/lib/control/settings';
    await openControl(process.argv[1], process.argv[2]);
    console.log(await installationSecret('hash'));
    for (let i = 0; i < 100; i++) await writeSetting(process.pid + '.' + i, 'x');
    await closeControl();`;
  const run = () =>
    promisify(execFile)(process.execPath, [
      '--import=tsx',
      '--input-type=module',
      '-e',
      script,
      place.dataDir,
      place.url,
    ]);

  const secrets = (await Promise.all([run(), run(), run()])).map(({ stdout }) => stdout.trim());

  expect(secrets).toEqual(Array(3).fill(await installationSecret('hash')));
  expect(await control().setting.count({ where: { value: 'x' } })).toBe(300);
});
