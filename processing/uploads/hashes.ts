import { limits } from '@/lib/limits';

/** 52 well-mixed bits, so that it fits a number. Not for secrets. */
export function quickHash(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (mix(high + low) >>> 12) * 2 ** 32 + mix(low ^ (high << 7));
}

function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export const HASH_RANGE = 2 ** 52;

/** Keeps the hashes below a bar that halves whenever they are too many, so it is exact for the first few. */
export class DistinctCount {
  private readonly kept = new Set<number>();
  private bar = HASH_RANGE;

  add(hash: number): void {
    if (hash >= this.bar || this.kept.add(hash).size <= limits.profileDistinctExactMax) return;
    this.bar /= 2;
    for (const each of this.kept) if (each >= this.bar) this.kept.delete(each);
  }

  get value(): number {
    return (this.kept.size * HASH_RANGE) / this.bar;
  }
}

/** Says yes only if no value came twice. Two values with one hash, or no more room, make it say no. */
export class Uniqueness {
  private hashes: Float64Array | undefined = new Float64Array(64);
  private count = 0;

  /** The room, in hashes, is shared between a file's fields. */
  constructor(private readonly room: { left: number }) {
    room.left -= this.hashes!.length;
  }

  add(hash: number): void {
    if (this.count === this.hashes?.length) this.grow(this.hashes);
    if (this.hashes) this.hashes[this.count++] = hash;
  }

  holds(): boolean {
    const sorted = this.hashes?.subarray(0, this.count).sort();
    return sorted?.every((hash, index) => hash !== sorted[index + 1]) ?? false;
  }

  private grow(full: Float64Array): void {
    this.hashes = this.room.left >= full.length && this.holds() ? new Float64Array(2 * full.length) : undefined;
    this.hashes?.set(full);
    this.room.left += this.hashes ? -full.length : full.length;
  }
}
