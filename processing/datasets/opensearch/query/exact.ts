import { finite } from '@/lib/expressions/convert';
import type { Aggregate, Test } from '@/lib/query/plan-types';
import { and } from '@/lib/query/row-tests';
import type { Value } from '@/lib/records/value';
import { termsSource, type Key, type RawKey } from './keys';
import { pagesOf } from './pages';
import type { Search } from './search';

export type Estimated = Extract<Aggregate, { op: 'distinct' | 'percentile' }>;

/** A group's different values in rising order, each with the number of its rows. */
type Tally = { value: number; count: number }[];

/** Works out a distinct count or a percentile exactly, from a list of each group's values. */
export async function exactly(
  search: Search,
  where: Test,
  keys: Key[],
  aggregate: Estimated,
): Promise<(group: RawKey[]) => Value> {
  const subject = aggregate.op === 'distinct' ? aggregate.of : { numeric: aggregate.of };
  const sources = [...keys.map(({ source }) => source), termsSource(search.layout, subject, false)];
  const tallies = new Map<string, Tally>();
  for await (const page of pagesOf(search, and(where, aggregate.filter), sources)) {
    for (const { keys: found, bucket } of page) {
      const group = JSON.stringify(found.slice(0, -1));
      if (!tallies.has(group)) tallies.set(group, []);
      tallies.get(group)!.push({ value: Number(found.at(-1)), count: bucket.doc_count });
    }
  }
  return (group) => {
    const tally = tallies.get(JSON.stringify(group)) ?? [];
    return aggregate.op === 'distinct' ? tally.length : percentileOf(tally, aggregate.share);
  };
}

/** Between two values it interpolates, as SQL's PERCENTILE_CONT does. */
function percentileOf(tally: Tally, share: number): number | null {
  const rank = share * (tally.reduce((sum, { count }) => sum + count, 0) - 1);
  let lastRank = -1;
  for (const [index, { value, count }] of tally.entries()) {
    lastRank += count;
    if (rank <= lastRank) return value;
    if (rank < lastRank + 1) return finite(value + (tally[index + 1].value - value) * (rank - lastRank));
  }
  return null;
}
