import type { Offsets } from './topic-log';

/** [first, next) */
type Run = [number, number];

/** Some of a topic's offsets, as rising runs in each partition. */
export class OffsetSet {
  constructor(private readonly runs: Record<number, Run[]> = {}) {}

  static parse(json: string): OffsetSet {
    return new OffsetSet(JSON.parse(json) as Record<number, Run[]>);
  }

  get isEmpty(): boolean {
    return Object.keys(this.runs).length === 0;
  }

  /** The offset after the last, in each partition. */
  get ends(): Offsets {
    return Object.fromEntries(Object.entries(this.runs).map(([partition, runs]) => [partition, runs.at(-1)![1]]));
  }

  /** A partition's offsets must be added in rising order. */
  add(partition: number, offset: number): void {
    const runs = (this.runs[partition] ??= []);
    const last = runs.at(-1);
    if (last?.[1] === offset) last[1]++;
    else runs.push([offset, offset + 1]);
  }

  has(partition: number, offset: number): boolean {
    return this.firstFrom(partition, offset) === offset;
  }

  /** The first at or after `offset`, or Infinity. */
  firstFrom(partition: number, offset: number): number {
    const runs = this.runs[partition] ?? [];
    let [low, high] = [0, runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (runs[middle][1] <= offset) low = middle + 1;
      else high = middle;
    }
    return Math.max(offset, runs[low]?.[0] ?? Infinity);
  }

  /** How many are at or after `from`. */
  count(from: Offsets = {}): number {
    let count = 0;
    for (const [partition, runs] of Object.entries(this.runs))
      for (const [first, next] of runs) count += Math.max(0, next - Math.max(first, from[Number(partition)] ?? 0));
    return count;
  }

  toJSON(): Record<number, Run[]> {
    return this.runs;
  }
}
