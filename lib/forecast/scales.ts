import type { Frame } from './frame';
import { mean } from './statistics';

/** A scale on which effects add up and errors are of like size. */
export interface Scale {
  to(value: number): number;
  from(scaled: number): number;
}

export const PLAIN: Scale = { to: (value) => value, from: (scaled) => scaled };

export function rootScale({ floor, sparse }: Frame): Scale {
  return floor === 0 && !sparse ? { to: Math.sqrt, from: (scaled) => Math.max(scaled, 0) ** 2 } : PLAIN;
}

export function logScale({ floor, sparse, values }: Frame): Scale {
  // Added to every value, so that zeros and near-zeros do not outweigh the rest.
  const offset = 0.03 * mean(values.filter((value) => value >= 0));
  if (floor < 0 || sparse || !(offset > 0)) return PLAIN;
  return { to: (value) => Math.log(value + offset), from: (scaled) => Math.exp(scaled) - offset };
}
