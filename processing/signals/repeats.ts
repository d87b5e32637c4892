/** Passes a message on at once, and all its repeats in the period after that as one, at the period's end. */
export class Repeats {
  private readonly recent = new Map<string, { timer: NodeJS.Timeout; isRepeated: boolean }>();

  constructor(
    private readonly periodMs: number,
    private readonly pass: (message: string) => void,
  ) {}

  add(message: string): void {
    const recent = this.recent.get(message);
    if (recent) {
      recent.isRepeated = true;
      return;
    }
    const timer = setTimeout(() => {
      const { isRepeated } = this.recent.get(message)!;
      this.recent.delete(message);
      if (isRepeated) this.add(message);
    }, this.periodMs);
    this.recent.set(message, { timer, isRepeated: false });
    this.pass(message);
  }

  /** Passes on every repeat that is waiting. */
  flush(): void {
    for (const [message, { timer, isRepeated }] of this.recent) {
      clearTimeout(timer);
      if (isRepeated) this.pass(message);
    }
    this.recent.clear();
  }
}
