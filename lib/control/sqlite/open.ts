import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import type { Connection } from '@/lib/control/connection';
import { PrismaClient } from '@/lib/control/generated/sqlite/client';
import { migrations } from '@/lib/control/generated/sqlite/migrations';
import { migrateSqlite } from '@/lib/control/sqlite/migrate';
import { limits } from '@/lib/limits';

export const controlFile = (dataDir: string): string => resolve(dataDir, 'control.db');

export async function openSqlite(dataDir: string): Promise<Connection> {
  const file = controlFile(dataDir);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await makePrivateFile(file);

  const wait = limits.controlWaitMs;
  const adapter = new PrismaLibSql({ url: pathToFileURL(file).href, timeout: wait });
  const client = new PrismaClient({ adapter, transactionOptions: { maxWait: wait, timeout: wait } });
  // The web app and the worker share the file, and in this mode readers never wait for a writer.
  await client.$queryRaw`PRAGMA journal_mode = WAL`;
  return { client, migrations, migrate: (wanted) => migrateSqlite(adapter, wanted) };
}

/** SQLite gives its log files the permissions of the main one. */
async function makePrivateFile(file: string): Promise<void> {
  try {
    // Never opens a file that exists: closing it again would drop the locks that SQLite holds in this process.
    await writeFile(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    await chmod(file, 0o600);
  }
}
