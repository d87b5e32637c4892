/** Gives a state row, or undefined if there is none. Rows are JSON, and are never changed in place. */
export type ReadState = (key: string) => unknown;

/** The state as a step changes it. What one event changed can be taken back, so a rejected event leaves nothing. */
export class Draft {
  /** A null is a row to delete. */
  readonly changes = new Map<string, unknown>();
  private readonly undo: unknown[] = [];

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

  keep(): void {
    while (this.undo.length > 0) this.undo.pop();
  }

  takeBack(): void {
    while (this.undo.length > 0) {
      const [previous, key] = [this.undo.pop(), this.undo.pop() as string];
      if (previous === undefined) this.changes.delete(key);
      else this.changes.set(key, previous);
    }
  }
}
