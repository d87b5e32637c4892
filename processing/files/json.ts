import { limits } from '@/lib/limits';
import { Problem, messageOf } from '@/lib/problem';
import { eventTooLarge, excerpt, isTooLarge, refusalAt } from '@/processing/files/refusals';
import { countLineBreaks } from '@/processing/files/text';

const UNFINISHED = 'Is a bracket or a quote left open? Many events go in an array at the top level.';

/** An object, an array of any size, or several of these in a row. */
export async function* readJson(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  const splitter = new EventSplitter();
  for await (const piece of pieces) yield splitter.take(piece);
  splitter.end();
}

type Place = 'start' | 'outside' | 'arrayStart' | 'afterElement' | 'afterComma';

const EXPECTED: Record<Place, string> = {
  start: 'an object or an array of objects',
  outside: 'another object or the end',
  arrayStart: 'an event or "]"',
  afterElement: '"," or "]"',
  afterComma: 'an event after the comma',
};

/**
 * Finds where each event begins and ends, and leaves the rest of the grammar to `JSON.parse`.
 * A streaming parser would hand back values, and so round whole numbers past 2^53.
 */
class EventSplitter {
  private place: Place = 'start';
  private line = 1;
  private unfinished = '';

  take(piece: string): string[] {
    const text = this.unfinished + piece;
    const events: string[] = [];
    let at = 0;
    while (at < text.length) {
      if (this.skip(text[at])) {
        at++;
        continue;
      }
      const inArray = this.place === 'arrayStart' || this.place === 'afterComma';
      const startsEvent = inArray ? !',]}'.includes(text[at]) : text[at] === '{' && this.place !== 'afterElement';
      if (!startsEvent) {
        const found = excerpt(text.slice(at, at + 50).split(/[\r\n]/)[0]);
        throw refusalAt(this.line, `This is not valid JSON: expected ${EXPECTED[this.place]}, but found ${found}.`);
      }
      const end = endOfValue(text, at);
      if (end === undefined) break;
      events.push(this.toEvent(text.slice(at, end)));
      this.place = inArray ? 'afterElement' : 'outside';
      at = end;
    }
    this.unfinished = text.slice(at);
    if (this.unfinished.length > limits.eventBytesMax) throw eventTooLarge(this.line, UNFINISHED);
    return events;
  }

  end(): void {
    if (this.unfinished) {
      throw refusalAt(
        this.line,
        'This is not valid JSON: the event that starts here never ends. Is a bracket or a quote left open?',
      );
    }
    if (this.place === 'start') throw new Problem(400, `There is no JSON to read: expected ${EXPECTED.start}.`);
    if (this.place !== 'outside') throw refusalAt(this.line, 'This is not valid JSON: the array has no closing "]".');
  }

  /** Steps over what may stand between events. */
  private skip(character: string): boolean {
    const { place } = this;
    if (character === '\n') this.line++;
    else if (character === ',' && place === 'afterElement') this.place = 'afterComma';
    else if (character === '[' && (place === 'start' || place === 'outside')) this.place = 'arrayStart';
    else if (character === ']' && (place === 'arrayStart' || place === 'afterElement')) this.place = 'outside';
    else return character === ' ' || character === '\t' || character === '\r';
    return true;
  }

  private toEvent(text: string): string {
    if (isTooLarge(text)) throw eventTooLarge(this.line, UNFINISHED);
    try {
      JSON.parse(text);
    } catch (error) {
      throw this.invalid(text, messageOf(error));
    }
    const lineBreaks = countLineBreaks(text);
    this.line += lineBreaks;
    // In valid JSON a line break is never inside a string.
    return lineBreaks === 0 ? text : text.replace(/\r?\n[ \t]*/g, '');
  }

  /** V8 gives either the position of a fault or the text around it. */
  private invalid(text: string, message: string): Problem {
    const [cause, position] = message.replace(/\s+/g, ' ').split(/(?: in JSON)? at position (\d+)| is not valid JSON$/);
    if (!position) return refusalAt(this.line, `The event that starts here is not valid JSON: ${cause}`);
    const line = this.line + countLineBreaks(text.slice(0, Number(position)));
    return refusalAt(line, `This is not valid JSON: ${cause}.`);
  }
}

const [QUOTE, BACKSLASH, COMMA, LINE_FEED, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('"\\,\n{}[]');

/** Just past the value that begins at `start`, or undefined if the text ends first. */
function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (inString) {
      if (code === BACKSLASH) at++;
      else if (code === QUOTE) inString = false;
      // Never valid, so stop where `JSON.parse` can point at it.
      else if (code === LINE_FEED) return at + 1;
    } else if (code === QUOTE) inString = true;
    else if (code === OPEN_OBJECT || code === OPEN_ARRAY) depth++;
    else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
      if (depth === 0) return at;
      if (--depth === 0) return at + 1;
    } else if (code === COMMA && depth === 0) return at;
  }
  return undefined;
}
