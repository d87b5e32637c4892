import { clamp, sum } from '@/lib/forecast/statistics';
import { limits } from '@/lib/limits';
import type { Gap, Part } from './gap';
import { conditionOf, type Choice, type Reader } from './reader';

export interface Candidate extends Part {
  choices: Choice[];
  /** From 0 to 1: how much of it moved. Unknown until they are read. */
  reach?: number;
}

const DEPTH_MAX = 3;
const SHARE_MIN = 0.1;

/** A cause holds all that moved and nothing that did not. Of two that do, the smaller wins, and then the simpler. */
function scoreOf({ share, size, choices, reach }: Candidate, unknownReach: number): number {
  return Math.min(share, 1) * Math.sqrt(reach ?? unknownReach) * (1 - size) ** 0.1 * 0.98 ** choices.length;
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
  const ranking = (unknownReach: number): Candidate[] =>
    [...found.values()].sort((a, b) => scoreOf(b, unknownReach) - scoreOf(a, unknownReach));

  const singles = await partsIn([]);
  keep(singles);
  for (let looks = 0; looks < limits.explainLooksMax; looks++) {
    const leaders = ranking(1);
    const next = leaders.find(({ reach }) => reach === undefined);
    if (!next || leaders.indexOf(next) >= 4 || scoreOf(next, 1) < 0.25 * scoreOf(leaders[0], 1)) break;
    const byField = await partsIn(next.choices);
    next.reach = byField.reduce((reach, parts) => reach * reachIn(parts), 1);
    if (next.choices.length < DEPTH_MAX) keep(byField);
  }
  return { ranked: ranking(0.5), singles: singles.flat() };
}

/** The share of a segment's volume that moved. A part counts in full if it changed at least 40% as much as the segment. */
function reachIn(parts: Part[]): number {
  const [size, share, due] = (['size', 'share', 'due'] as const).map((key) => sum(parts.map((part) => part[key])));
  if (size === 0 || share <= 0) return 1;
  return (
    sum(parts.map((part) => part.size && part.size * clamp(part.share / part.due / ((0.4 * share) / due), 0, 1))) / size
  );
}
