import { createHash } from 'node:crypto';
import { randomLcg, randomLogNormal, randomPoisson } from 'd3-random';

export interface Weighted {
  weight: number;
}

/** Random draws that are the same for the same seed. */
export class Dice {
  private readonly next: () => number;

  constructor(seed: string) {
    // Hashed, because neighbouring seeds would otherwise begin with neighbouring draws.
    this.next = randomLcg(createHash('sha256').update(seed).digest().readUInt32BE());
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** A whole number in [min, max]. */
  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  /** How many independent arrivals there are in a period with this mean. */
  arrivals(mean: number): number {
    return randomPoisson.source(this.next)(mean)();
  }

  /** Mostly near the median, with a long tail up to three times it. */
  wait(medianMs: number): number {
    return Math.ceil(medianMs * Math.min(3, randomLogNormal.source(this.next)(0, 0.45)()));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  weighted<T extends Weighted>(choices: readonly T[]): T {
    let left = this.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
    return choices.find(({ weight }) => (left -= weight) < 0) ?? choices[0];
  }
}
