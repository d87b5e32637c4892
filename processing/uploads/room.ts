import { statfs } from 'node:fs/promises';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';

/** `size` is what the upload has grown to. */
export async function checkRoom(folder: string, size: number): Promise<void> {
  if (size > limits.uploadBytesMax) {
    const limit = `${limits.uploadBytesMax / 2 ** 30} GB`;
    throw new Problem(413, `This page takes up to ${limit}, unpacked. \`streamgauge import\` takes files of any size.`);
  }
  const { bavail, bsize } = await statfs(folder);
  // Twice what stops new events, so that an upload never does.
  if (bavail * bsize < 2 * limits.diskFreeBytesMin)
    throw new Problem(507, 'The server’s disk has no room for this file.');
}
