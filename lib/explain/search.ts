import { clamp, sum } from '@/lib/forecast/statistics';
import { limits } from '@/lib/limits';
import type { Gap, Part } from './gap';
import { conditionOf, type Choice, type Reader } from './reader';

export interface Candidate extends Part {
  choices: Choice[];
  /** From 0 to 1: how far its own parts moved alike. Unknown until they are read. */
  evenness?: number;
}

const DEPTH_MAX = 3;
const SHARE_MIN = 0.1;

/** A cause holds most of the gap and little of the volume, moved as one, and takes few fields to name. */
function scoreOf({ share, size, choices, evenness }: Candidate, unknownEvenness: number): number {
  return Math.min(share, 1.2) * Math.sqrt(1 - size) * (evenness ?? unknownEvenness) ** 0.35 * 0.96 ** choices.length;
}

/**
 * Reads each field, then looks inside the most promising segment, again and again. Reading every
 * combination of fields would take hundreds of queries. Gives the best first, and all of one field.
 */
export async function search(
  reader: Reader,
  gap: Gap,
  fields: string[],
): Promise<{ ranked: Candidate[]; singles: Part[] }> {
  const found = new Map<string, Candidate>();
  const partsIn = (within: Choice[]): Promise<Candidate[][]> =>
    Promise.all(
      fields
        .filter((field) => !within.some(([chosen]) => chosen === field))
        .map(async (field) =>
          (await reader.by(field, within)).map(([value, figures]) => {
            const choices: Choice[] = [...within, [field, value]];
            choices.sort(([a], [b]) => fields.indexOf(a) - fields.indexOf(b));
            return { ...gap.partOf(figures), choices };
          }),
        ),
    );
  const keep = (byField: Candidate[][]): void => {
    // A field with one value here narrows nothing.
    for (const candidate of byField.filter((parts) => parts.length > 1).flat()) {
      const key = conditionOf(candidate.choices);
      if (candidate.share >= SHARE_MIN && !found.has(key)) found.set(key, candidate);
    }
  };
  const ranking = (unknownEvenness: number): Candidate[] =>
    [...found.values()].sort((a, b) => scoreOf(b, unknownEvenness) - scoreOf(a, unknownEvenness));

  const singles = await partsIn([]);
  keep(singles);
  for (let looks = 0; looks < limits.explainLooksMax; looks++) {
    const leaders = ranking(1);
    const next = leaders.find(({ evenness }) => evenness === undefined);
    if (!next || leaders.indexOf(next) >= 4 || scoreOf(next, 1) < 0.25 * scoreOf(leaders[0], 1)) break;
    const byField = await partsIn(next.choices);
    next.evenness = Math.min(1, ...byField.map((parts) => evennessOf(next, parts)));
    if (next.choices.length < DEPTH_MAX) keep(byField);
  }
  return { ranked: ranking(0.7), singles: singles.flat() };
}

/** The overlap between how a segment's change and its volume are shared among its parts. */
function evennessOf(whole: Part, parts: Part[]): number {
  const size = sum(parts.map((part) => part.size));
  if (size === 0) return 1;
  const share = sum(parts.map((part) => part.share));
  const total = share > 0 ? share : whole.share;
  return sum(parts.map((part) => clamp(part.share / total, 0, part.size / size)));
}
