import type { GroupsPlan } from '@/lib/query/plan-types';
import { rowsWhere } from './filters';
import type { RawKey } from './keys';
import type { Bucket, Metric } from './metrics';
import { PAGE_SIZE, type Group } from './pages';
import { direction } from './records';
import { soleColumn } from './scripts';
import type { Search } from './search';

interface Reply {
  aggregations: {
    top: { doc_count_error_upper_bound: number; sum_other_doc_count: number; buckets: (Bucket & { key: RawKey })[] };
    missing: Bucket;
  };
}

/** A shard that has no more groups than this reports them all, so that their order across shards is exact. */
const SHARD_GROUPS = 100_000;

/**
 * The first groups of one column, in one request however many there are. It gives undefined where that does not fit
 * the plan, or where the answer could be wrong.
 */
export async function topGroups(
  search: Search,
  { where, groups, order, limit }: GroupsPlan,
  metrics: Metric[],
  aggs: Record<string, object>,
): Promise<Group[] | undefined> {
  const [subject] = groups;
  if (groups.length !== 1 || !('field' in subject) || !order || limit > PAGE_SIZE) return undefined;
  const field = soleColumn(search.layout, subject.field);
  // Keys are all different, so what follows the key in an order has no say.
  const terms = order.slice(0, order.findIndex(({ by }) => by === 0) + 1);
  const paths = terms.map(({ by }) => (by === 0 ? '_key' : metrics[by - 1].orderPath));
  if (!field || subject.field.types[0] === 'boolean' || paths.length === 0 || paths.includes(undefined))
    return undefined;

  const ranked = {
    field,
    size: limit,
    shard_size: paths.length === 1 ? limit : SHARD_GROUPS,
    order: paths.map((path, index) => ({ [path!]: direction(terms[index].descending) })),
  };
  const { aggregations } = await search.send<Reply>(
    {
      size: 0,
      query: rowsWhere(search.layout, where),
      aggs: { top: { terms: ranked, aggs }, missing: { missing: { field }, aggs } },
    },
    'aggregations',
  );
  const { top, missing } = aggregations;
  // OpenSearch ranks a null as some number, so one that got in may have pushed out a group that comes before it.
  const hasNull = terms.some(({ by }) => by > 0 && top.buckets.some((bucket) => metrics[by - 1].read(bucket) === null));
  if (top.doc_count_error_upper_bound !== 0 || (hasNull && top.sum_other_doc_count > 0)) return undefined;
  return [
    ...top.buckets.map((bucket) => ({ keys: [bucket.key], bucket })),
    ...(missing.doc_count > 0 ? [{ keys: [null], bucket: missing }] : []),
  ];
}
