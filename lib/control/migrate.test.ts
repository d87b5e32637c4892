import { expect, test } from 'vitest';
import { connection } from '@/lib/control/connection';
import { control, migrateControl } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';

const { isPostgres } = freshControl();

const upgrade = (...scripts: string[]) =>
  connection().migrate([
    ...connection().migrations,
    ...scripts.map((sql, index) => ({ name: `900${index}-next`, sql })),
  ]);

const NOTES = 'CREATE TABLE Note (id INTEGER PRIMARY KEY); INSERT INTO Note VALUES (1);';

test('each migration runs once, in order', async () => {
  await upgrade(NOTES);
  await upgrade(NOTES, 'UPDATE Note SET id = id + 1;', 'UPDATE Note SET id = id * 10;');
  expect(await control().$queryRaw`SELECT id FROM Note`).toEqual([{ id: 20 }]);
});

test('a migration that fails leaves nothing behind, and runs again at the next start', async () => {
  await expect(upgrade(`${NOTES} INSERT INTO Missing VALUES (1);`)).rejects.toThrow('9000-next');
  await upgrade(NOTES);
  expect(await control().$queryRaw`SELECT id FROM Note`).toEqual([{ id: 1 }]);
});

test.skipIf(isPostgres)('rebuilding a table keeps the rows that refer to it', async () => {
  await upgrade(
    `${NOTES} CREATE TABLE Tag (note INTEGER REFERENCES Note (id) ON DELETE CASCADE); INSERT INTO Tag VALUES (1);`,
    `CREATE TABLE NewNote (id INTEGER PRIMARY KEY, text TEXT);
     INSERT INTO NewNote (id) SELECT id FROM Note;
     DROP TABLE Note;
     ALTER TABLE NewNote RENAME TO Note;`,
  );
  expect(await control().$queryRaw`SELECT note FROM Tag`).toEqual([{ note: 1 }]);
});

test('a database of a newer version is refused', async () => {
  await upgrade(NOTES);
  await expect(migrateControl()).rejects.toThrow(/newer version of Streamgauge.*9000-next/);
});
