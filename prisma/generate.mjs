// Writes lib/control/generated/: the Prisma client, and the migrations as a module that any bundler can carry.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

const here = import.meta.dirname;
const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

execFileSync(process.execPath, [prisma, 'generate', '--no-hints'], {
  cwd: join(here, '..'),
  stdio: ['ignore', 'ignore', 'inherit'],
  env: {
    ...process.env,
    CHECKPOINT_DISABLE: '1',
    // Generating never runs the schema engine, yet Prisma downloads it unless this names a file that exists.
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  },
});

const folder = join(here, 'migrations/sqlite');
const migrations = readdirSync(folder)
  .filter((file) => file.endsWith('.sql'))
  .sort()
  .map((file) => ({ name: basename(file, '.sql'), sql: readFileSync(join(folder, file), 'utf8') }));

writeFileSync(
  join(here, '../lib/control/generated/sqlite/migrations.ts'),
  `// Generated from prisma/migrations/sqlite.\nexport const migrations = ${JSON.stringify(migrations, null, 2)};\n`,
);
