import { pipeline } from 'node:stream/promises';
import { renderTables } from '@/cli/table';

type Items<T> = Iterable<T> | AsyncIterable<T>;

const WRITE_CHARACTERS = 64 * 1024;

/** Prints results: as JSON lines, or on a terminal as a table for each `_dataset`. */
export async function printRows(rows: Items<object>): Promise<void> {
  await printText(
    process.stdout.isTTY ? [await renderTables(rows, process.stdout.columns || Infinity)] : jsonLines(rows),
  );
}

/** Writes at the reader's pace. A reader may leave early, as `head` does, and that is no error. */
export async function printText(pieces: Items<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
    await new Promise((flushed) => process.stdout.write('', flushed));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

async function* jsonLines(rows: Items<object>): AsyncGenerator<string> {
  let text = '';
  for await (const row of rows) {
    text += `${JSON.stringify(row)}\n`;
    if (text.length < WRITE_CHARACTERS) continue;
    yield text;
    text = '';
  }
  if (text) yield text;
}
