import type { Draft } from '../draft';
import { stateKeys } from '../state-keys';

/** A stay's start and number. */
export type Entry = [start: number, stay: number];

interface Contents {
  /** Each page's first start, and its name. */
  pages: Entry[];
  /** Up to here the key's stays have been forgotten. */
  forgottenUpTo: number | null;
}

const PAGE_ENTRIES = 64;

function lastNotAfter(entries: Entry[], time: number): number {
  let [low, high] = [-1, entries.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (entries[middle][0] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** A key's stays in order, in pages, so that finding or adding one costs the same however many there are. */
export class StayIndex {
  private contents: Contents;
  private page = 0;
  private position = -1;

  constructor(
    private readonly draft: Draft,
    private readonly operation: number,
    private readonly key: string,
  ) {
    this.contents = draft.get<Contents>(stateKeys.stayPage(operation, 'all', key)) ?? {
      pages: [[0, 0]],
      forgottenUpTo: null,
    };
  }

  get forgottenUpTo(): number {
    return this.contents.forgottenUpTo ?? -Infinity;
  }

  /** Goes to the last stay that starts at or before `time`. Gives it and the one after, where they exist. */
  seek(time: number): [within: number | undefined, next: number | undefined] {
    this.page = Math.max(0, lastNotAfter(this.contents.pages, time));
    const entries = this.entries(this.page);
    this.position = lastNotAfter(entries, time);
    return [entries[this.position]?.[1], (entries[this.position + 1] ?? this.entries(this.page + 1)[0])?.[1]];
  }

  /** Puts stays after the one sought. */
  insert(...added: Entry[]): void {
    const entries = this.entries(this.page).toSpliced(this.position + 1, 0, ...added);
    if (entries.length > PAGE_ENTRIES) {
      // Stays mostly come in order, so the old page is left nearly full.
      const moved = entries.splice(PAGE_ENTRIES - 4);
      this.setPages(this.contents.pages.toSpliced(this.page + 1, 0, [moved[0][0], added[0][1] + 1]));
      this.write(this.page + 1, moved);
    }
    this.write(this.page, entries);
  }

  /** Makes the stay after the one sought start earlier. */
  moveNext(start: number): void {
    const isOnPage = this.position + 1 < this.entries(this.page).length;
    const [page, position] = isOnPage ? [this.page, this.position + 1] : [this.page + 1, 0];
    const entries = this.entries(page);
    this.write(page, entries.with(position, [start, entries[position][1]]));
  }

  /** No event before `end` will be placed again, so the pages that lie wholly before it go. */
  forgetUpTo(end: number): void {
    const { pages } = this.contents;
    const kept = Math.max(0, lastNotAfter(pages, end));
    for (const [, name] of pages.slice(0, kept)) this.draft.delete(stateKeys.stayPage(this.operation, name, this.key));
    this.contents = { ...this.contents, forgottenUpTo: Math.max(end, this.forgottenUpTo) };
    this.setPages(pages.slice(kept));
  }

  private entries(page: number): Entry[] {
    const listed = this.contents.pages[page];
    return (listed && this.draft.get<Entry[]>(stateKeys.stayPage(this.operation, listed[1], this.key))) ?? [];
  }

  private write(page: number, entries: Entry[]): void {
    const [first, name] = this.contents.pages[page];
    this.draft.set(stateKeys.stayPage(this.operation, name, this.key), entries);
    if (page > 0 && first !== entries[0][0]) this.setPages(this.contents.pages.with(page, [entries[0][0], name]));
  }

  private setPages(pages: Entry[]): void {
    this.contents = { ...this.contents, pages };
    this.draft.set(stateKeys.stayPage(this.operation, 'all', this.key), this.contents);
  }
}
