import { createHash } from 'node:crypto';
import { textOf, type Fields, type Value } from '@/lib/records/value';
import type { CheckpointReader } from '../../checkpoints/checkpoint-store';

export type Rows = Map<string, string | null>;

const FORGET_ROWS = 10_000;

const digest = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);

/**
 * What a source has sent. An id is remembered for good. An event with none is known by its content, for its own round
 * of polling and the next, so that a price which comes back to an old value is new.
 */
export class Seen {
  constructor(
    private readonly stored: Pick<CheckpointReader, 'get' | 'scan'>,
    private readonly prefix: string,
  ) {}

  /** The new events, and the rows to commit with them. Contents are alike only under the same `salt`. */
  async findNew(events: Fields[], ids: Value[], round: number, salt: Value): Promise<{ fresh: Fields[]; rows: Rows }> {
    const copies = new Map<string, number>();
    const keys = events.map((event, index) => {
      const id = ids[index];
      if (id !== null) return [`${this.prefix}/id/${digest(textOf(id))}`];
      // Two sales that look alike in one reply are two sales.
      const content = digest(JSON.stringify([salt, event]));
      copies.set(content, (copies.get(content) ?? 0) + 1);
      return [round, round - 1].map((each) => `${this.ofRound(each)}${content}${copies.get(content)}`);
    });
    const all = keys.flat();
    const found = await this.stored.get(all);
    const known = new Set(all.filter((_, index) => found[index] !== undefined));
    const rows: Rows = new Map();
    const fresh = events.filter((_, index) => {
      const [own] = keys[index];
      const isNew = !rows.has(own) && !keys[index].some((key) => known.has(key));
      if (!known.has(own)) rows.set(own, '1');
      return isNew;
    });
    return { fresh, rows };
  }

  /** Deletions of some of the contents that `round` no longer looks at. None means that all are gone. */
  async outdated(round: number): Promise<Rows> {
    const range = { from: `${this.prefix}/had/`, to: this.ofRound(round - 1), limit: FORGET_ROWS };
    return new Map((await this.stored.scan(range)).map(([key]) => [key, null]));
  }

  private ofRound(round: number): string {
    return `${this.prefix}/had/${String(round).padStart(12, '0')}/`;
  }
}
