import { limits } from '@/lib/limits';
import { eventTooLarge, isTooLarge } from '@/processing/files/refusals';

const LONG_LINE = 'JSON Lines has one event on each line; send an array as JSON.';

/** Lines are not parsed here: the app does that once, and keeps a bad one as rejected. */
export async function* readJsonLines(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  let line = 1;
  let unfinished = '';

  function toEvents(lines: string[]): string[] {
    const events: string[] = [];
    for (const text of lines) {
      const event = text.trim();
      if (isTooLarge(event)) throw eventTooLarge(line, LONG_LINE);
      if (event) events.push(event);
      line++;
    }
    return events;
  }

  for await (const piece of pieces) {
    const lines = piece.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield toEvents(lines);
    if (unfinished.length > limits.eventBytesMax) throw eventTooLarge(line, LONG_LINE);
  }
  yield toEvents([unfinished]);
}
