import { constants, existsSync } from 'node:fs';
import { access, stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { limits } from '@/lib/limits';

const MB = 2 ** 20;

/** A line about a folder that is fit for use, or can be made. Otherwise it throws, saying what to change. */
export async function checkDataFolder(folder: string): Promise<string> {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);

  if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is a file. Choose a folder with --data.`);
  await access(nearest, constants.W_OK | constants.X_OK).catch(() => {
    throw new Error(`This user cannot write to ${nearest}. Change its owner, or choose another folder with --data.`);
  });

  const { bavail, bsize } = await statfs(nearest);
  const free = `${Math.floor((bavail * bsize) / MB).toLocaleString('en')} MB free`;
  if (bavail * bsize < limits.diskFreeBytesMin) {
    throw new Error(
      `The disk of ${nearest} has ${free}, and below ${limits.diskFreeBytesMin / MB} MB new events are refused. ` +
        'Make room, or choose another folder with --data.',
    );
  }
  return `${nearest === folder ? 'Writable' : 'Can be made'}, ${free}`;
}
