// Writes lib/control/generated/. For each database: its whole schema, its Prisma client, and its migrations as a module
// that any bundler can carry.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

const here = import.meta.dirname;
const generated = join(here, '../lib/control/generated');
const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');
const read = (...path) => readFileSync(join(here, ...path), 'utf8');

function writeClient(database) {
  // A Prisma schema can name only one database, so each gets its own copy of the models.
  const schema = join(generated, `${database}.prisma`);
  const models = readdirSync(join(here, 'models')).map((file) => read('models', file));
  writeFileSync(schema, [read(`${database}.prisma`), ...models].join('\n'));
  execFileSync(process.execPath, [prisma, 'generate', '--no-hints', '--schema', schema], {
    cwd: join(here, '..'),
    stdio: ['ignore', 'ignore', 'inherit'],
    env: {
      ...process.env,
      CHECKPOINT_DISABLE: '1',
      // Generating never runs the schema engine, yet Prisma downloads it unless this names a file that exists.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    },
  });
}

function writeMigrations(database) {
  const migrations = readdirSync(join(here, 'migrations', database))
    .filter((file) => file.endsWith('.sql'))
    .sort()
    .map((file) => ({ name: basename(file, '.sql'), sql: read('migrations', database, file) }));
  writeFileSync(
    join(generated, database, 'migrations.ts'),
    `// Generated from prisma/migrations/${database}.\nexport const migrations = ${JSON.stringify(migrations, null, 2)};\n`,
  );
}

mkdirSync(generated, { recursive: true });
for (const database of ['sqlite', 'postgres']) {
  writeClient(database);
  writeMigrations(database);
}
