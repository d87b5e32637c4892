/** Gives a state row, or undefined if there is none. Rows are JSON, and are never changed in place. */
export type ReadState = (key: string) => unknown;

/** The state as a step changes it. What one event changed can be taken back, so a rejected event leaves nothing. */
export class Draft {
  /** A null is a row to delete. */
  readonly changes = new Map<string, unknown>();
  /** Each key that was set, then what it had. */
  private undo: unknown[] = [];
  private kept = 0;

  constructor(private readonly read: ReadState) {}

  get<Row>(key: string): Row | undefined {
    const changed = this.changes.get(key);
    return ((changed === undefined ? this.read(key) : changed) ?? undefined) as Row | undefined;
  }

  /** For a key that cannot be older than this step, which saves asking the store. */
  getRecent<Row>(key: string): Row | undefined {
    return (this.changes.get(key) ?? undefined) as Row | undefined;
  }

  set(key: string, row: unknown): void {
    this.undo.push(key, this.changes.get(key));
    this.changes.set(key, row);
  }

  delete(key: string): void {
    this.set(key, null);
  }

  /** Ends an event: `takeBack` goes no further back than this. */
  keep(): void {
    this.kept = this.undo.length;
  }

  takeBack(): void {
    while (this.undo.length > this.kept) {
      const [previous, key] = [this.undo.pop(), this.undo.pop() as string];
      if (previous === undefined) this.changes.delete(key);
      else this.changes.set(key, previous);
    }
  }

  /** Ends a slice: nothing before this can be taken back. */
  keepAll(): void {
    this.undo = [];
    this.kept = 0;
  }

  takeBackAll(): void {
    this.kept = 0;
    this.takeBack();
  }
}
