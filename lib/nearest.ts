import { distance } from 'fastest-levenshtein';

/** The known name most like this one, if any is close enough to be a slip of the fingers. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = (name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3))) + 1;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    const sharesStart =
      Math.min(lower.length, wanted.length) > 2 && (lower.startsWith(wanted) || wanted.startsWith(lower));
    const apart = Math.min(distance(wanted, lower), sharesStart ? 2.5 : Infinity);
    if (apart < bestDistance && apart < Math.max(lower.length, wanted.length))
      [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** A sentence to add to an error: the nearest name, or else the choices if they are few. */
export function suggest(name: string, known: readonly string[]): string {
  const best = nearest(name, known);
  if (best !== undefined) return ` Did you mean “${best}”?`;
  return known.length > 0 && known.length <= 15 ? ` Choose from: ${known.join(', ')}.` : '';
}
