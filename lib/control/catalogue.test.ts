import { expect, test } from 'vitest';
import {
  applyDefinitions,
  deleteDefinitions,
  exportDefinitions,
  getDefinition,
  listDefinitions,
} from '@/lib/control/catalogue';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';

freshControl();

const app = (name: string, from = 'in', egress = `dataset: ${name}`) =>
  `kind: app\nname: ${name}\ningress:\n  topic: ${from}\n  egresses:\n    - ${egress}\n`;

const apply = (...documents: string[]) => applyDefinitions(documents.join('---\n'), 'ada');
const names = async () => (await listDefinitions()).map(({ definition }) => definition.name);

test('only a change makes a version, and each version keeps its author and source', async () => {
  expect(await apply(app('a'))).toEqual([{ kind: 'app', name: 'a', version: 1, change: 'created' }]);
  expect(await apply(app('a'))).toMatchObject([{ version: 1, change: 'unchanged' }]);
  expect(await applyDefinitions(app('a', 'other'), 'bob')).toMatchObject([{ version: 2, change: 'updated' }]);

  expect(await listDefinitions('app')).toMatchObject([{ version: 2, definition: { ingress: { topic: 'other' } } }]);
  expect(await control().definitionVersion.findMany({ orderBy: { version: 'asc' } })).toMatchObject([
    { author: 'ada', source: expect.stringContaining('topic: in') },
    { author: 'bob', source: expect.stringContaining('topic: other') },
  ]);
});

test('other definitions are left alone, even one of another kind with the same name', async () => {
  await apply(app('a'), app('b'));
  await apply('kind: source\nname: a\ntype: simulator\nscenario: orders\ntopic: in\n');
  expect(await names()).toEqual(['a', 'b', 'a']);
  expect(await deleteDefinitions([{ kind: 'app', name: 'a' }])).toBe(1);
  expect(await deleteDefinitions([{ kind: 'app', name: 'a' }])).toBe(0);
  expect(await deleteDefinitions([])).toBe(0);
  expect(await getDefinition('app', 'a')).toBeUndefined();
  expect(await getDefinition('source', 'a')).toBeDefined();
  expect(await names()).toEqual(['b', 'a']);
});

test('a file with one fault changes nothing', async () => {
  await apply(app('a'));
  await expect(apply(app('a', 'other'), app('b'), `${app('c')}contxts: []\n`)).rejects.toThrow('contxts');
  expect(await listDefinitions()).toMatchObject([{ version: 1, definition: { name: 'a' } }]);
});

test('an id lasts through edits, and not through deletion', async () => {
  await apply(app('a'));
  const { id } = await getDefinition('app', 'a');
  await apply(app('a', 'other'));
  expect(await getDefinition('app', 'a')).toMatchObject({ id, version: 2 });

  await deleteDefinitions([{ kind: 'app', name: 'a' }]);
  await apply(app('a'));
  expect(await getDefinition('app', 'a')).toMatchObject({ id: expect.not.stringMatching(id), version: 1 });
});

test('two halves of a circle, applied at once, do not both get in', async () => {
  const results = await Promise.allSettled([apply(app('a', 'x', 'topic: y')), apply(app('b', 'y', 'topic: x'))]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await names()).toHaveLength(1);
});

test('edits made at once each get a version', async () => {
  const results = await Promise.all(Array.from({ length: 20 }, (_, index) => apply(app('a', `topic-${index}`))));
  expect(new Set(results.map(([{ version }]) => version)).size).toBe(20);
  expect(await listDefinitions()).toMatchObject([{ version: 20 }]);
});

test('an export keeps comments and applies again unchanged, however the definitions were written', async () => {
  await apply(`# About z\n${app('z')}# After z\n`, `\n# About y\n${app('y', 'in # the shop')}`);
  await apply(`%YAML 1.2\n---\n${app('x')}...\n`);
  await apply(`# Above the marker\n---\n${app('w')}`.replaceAll('\n', '\r\n'));
  await apply(JSON.stringify({ kind: 'app', name: 'v', ingress: { topic: 'in', egresses: [{ dataset: 'v' }] } }));
  await apply(`${app('u')}  selector: |\n    total > 0\n`);
  await apply(`${app('t')}  selector: >\n    total > 0`);

  const exported = await exportDefinitions();

  for (const comment of ['# About z', '# After z', '# About y', '# the shop']) expect(exported).toContain(comment);
  const again = await apply(exported);
  expect(again.map(({ name, change }) => `${name} ${change}`)).toEqual(
    (await names()).map((name) => `${name} unchanged`),
  );
});

test('the demo can be edited, but its names are not given out and it is not exported', async () => {
  await apply(app('demo-orders'), app('mine'));
  const applyAsUser = (...documents: string[]) =>
    applyDefinitions(documents.join('---\n'), 'ada', { reserveDemoNames: true });

  expect(await applyAsUser(app('demo-orders', 'other'))).toMatchObject([{ change: 'updated' }]);
  await expect(applyAsUser(app('first'), app('demo-mine'))).rejects.toThrow(/line 9, name: .*belong to the demo/);
  expect(await names()).toEqual(['demo-orders', 'mine']);
  expect(await exportDefinitions()).toBe(app('mine'));
});
