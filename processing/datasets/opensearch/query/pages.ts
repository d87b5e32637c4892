import type { Test } from '@/lib/query/plan-types';
import { rowsWhere } from './filters';
import type { RawKey } from './keys';
import type { Bucket } from './metrics';
import type { Search } from './search';

export interface Group {
  keys: RawKey[];
  bucket: Bucket;
}

interface Reply {
  aggregations: { groups: { after_key?: object; buckets: (Bucket & { key: Record<string, RawKey> })[] } };
}

/** Each page reads the rows again, so it is large; a reply may hold 65,535 buckets. */
export const PAGE_SIZE = 20_000;

/** The one group of all the rows. */
export async function wholeOf(search: Search, where: Test, aggs: object, options: object = {}): Promise<Bucket> {
  const { hits, aggregations } = await search.send<{ hits: { total: { value: number } }; aggregations?: object }>(
    { size: 0, track_total_hits: true, query: rowsWhere(search.layout, where), aggs, ...options },
    'hits.total,aggregations',
  );
  return { ...aggregations, doc_count: hits.total.value };
}

/** Every group, a page at a time. */
export async function* pagesOf(
  search: Search,
  where: Test,
  sources: object[],
  aggs: object = {},
  size = PAGE_SIZE,
): AsyncGenerator<Group[]> {
  if (sources.length === 0) return yield [{ keys: [], bucket: await wholeOf(search, where, aggs) }];
  const query = rowsWhere(search.layout, where);
  const named = sources.map((source, index) => ({ [index]: source }));
  let after: object | undefined;
  do {
    const groups = { composite: { size, sources: named, after }, aggs };
    const { aggregations } = await search.send<Reply>({ size: 0, query, aggs: { groups } }, 'aggregations');
    const { buckets, after_key } = aggregations.groups;
    yield buckets.map((bucket) => ({ keys: sources.map((_, index) => bucket.key[index]), bucket }));
    after = buckets.length === size ? after_key : undefined;
  } while (after);
}
