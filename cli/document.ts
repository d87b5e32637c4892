import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { openInput } from '@/processing/files/open-event-file';

/** Reads a file written by hand, such as definitions or a query; `-` is standard input. */
export async function readDocument(path: string): Promise<string> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of (await openInput(path)).bytes) {
    size += piece.length;
    if (size > limits.definitionBytesMax) {
      throw new Problem(413, `${path} is too large for definitions or a query. Events go to \`streamgauge import\`.`);
    }
    pieces.push(piece);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(pieces));
  } catch {
    throw new Problem(400, `${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
