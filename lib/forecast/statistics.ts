export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: number[] | Float64Array): number {
  return sum(values) / values.length;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The values that are not NaN, smallest first. */
export function sortKnown(values: ArrayLike<number>): Float64Array {
  const sorted = new Float64Array(values).sort();
  let known = sorted.length;
  while (known > 0 && Number.isNaN(sorted[known - 1])) known--;
  return sorted.subarray(0, known);
}

/** NaN when there are no values. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = clamp(share, 0, 1) * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

/** Of the values that are not NaN. */
export function median(values: ArrayLike<number>): number {
  return quantile(sortKnown(values), 0.5);
}
