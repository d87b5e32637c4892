import { expect, test } from 'vitest';
import { issueWallLink, listWallLinks, wallLinkOf } from '@/lib/control/access/wall-links';
import { applyDefinitions, deleteDefinitions, getDefinition } from '@/lib/control/catalogue';
import { control } from '@/lib/control/database';
import { editableOf, saveWritten } from '@/lib/control/editing';
import { freshControl } from '@/lib/control/testing/database';
import { setHost } from '@/lib/link';

freshControl();
setHost({ worker: { definitionsChanged: async () => {} } });

const editor = (name) => ({ name, role: 'editor' });

const APP = '# Ours.\nkind: app\nname: a\ningress: { topic: in }\n';

async function opened() {
  await applyDefinitions(APP, 'ada');
  return editableOf(await getDefinition('app', 'a'));
}

test('of two saves from one version, one is stored and the other is told who came first', async () => {
  const { value, origin } = await opened();
  const saves = await Promise.allSettled(
    ['bob', 'cy'].map((who) => saveWritten('app', { ...value, description: who }, origin, editor(who))),
  );
  const { author, source } = await getDefinition('app', 'a');
  expect(source).toBe(`${APP}description: ${author}\n`);
  expect(saves.flatMap(({ reason }) => reason?.details ?? [])).toMatchObject([
    { status: 409, detail: `${author} saved version 2 of this app while you were editing it.` },
  ]);
});

test('a definition that was deleted and made again is another one, though its version is the same', async () => {
  const { value, origin } = await opened();
  await deleteDefinitions([{ kind: 'app', name: 'a' }]);
  await applyDefinitions(APP, 'bob');
  await expect(saveWritten('app', value, origin, editor('ada'))).rejects.toThrow('Someone deleted this app');
  await expect(saveWritten('app', value, undefined, editor('ada'))).rejects.toThrow('Another app is named “a”');
});

test('a rename keeps the id and the history', async () => {
  const { value, origin } = await opened();
  await saveWritten('app', { ...value, name: 'b' }, origin, editor('ada'));
  expect(await getDefinition('app', 'b')).toMatchObject({ id: origin.id, version: 2 });
  expect(await control().definitionVersion.count({ where: { name: 'a' } })).toBe(0);
});

test('a wall link is found by its secret, which is not stored', async () => {
  const { secret } = await issueWallLink({ name: 'Hall', dashboards: ['x', 'y'], seconds: 30, author: 'ada' });
  expect(await wallLinkOf(secret)).toEqual((await listWallLinks())[0]);
  expect(await wallLinkOf(`${secret}x`)).toBeUndefined();
  expect(JSON.stringify(await control().wallLink.findMany())).not.toContain(secret);
});
