import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { recoverAdmin } from '@/lib/control/access/recovery';
import { closeControl, migrateControl, openControl } from '@/lib/control/database';
import { controlFile } from '@/lib/control/sqlite/open';
import { Problem } from '@/lib/problem';
import { HOUR } from '@/lib/time/units';

export interface RecoverOptions {
  data: string;
  url: string;
  makeAdmin?: boolean;
}

export async function recover(email: string, { data, url, makeAdmin = false }: RecoverOptions): Promise<void> {
  const dataDir = resolve(data);
  if (!URL.canParse(url)) throw new Problem(400, `“${url}” is not an address such as http://127.0.0.1:3000.`);
  // Opening SQLite where there is none would make it.
  if (!process.env.DATABASE_URL && !existsSync(controlFile(dataDir))) {
    throw new Problem(404, `${dataDir} is not a data folder. Give the server’s with --data, or set DATABASE_URL.`);
  }

  await openControl(dataDir);
  try {
    await migrateControl();
    const link = await recoverAdmin(email, makeAdmin, url);
    const hours = Math.round((link.expiresAt.getTime() - Date.now()) / HOUR);
    console.error(`Open this link to set a password for ${email}. It works once, within ${hours} hours:`);
    console.log(link.url);
  } finally {
    await closeControl();
  }
}
