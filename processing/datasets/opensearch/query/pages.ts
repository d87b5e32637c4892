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
  aggregations: {
    groups: Bucket & { after_key?: object; buckets: (Bucket & { key: Record<string, RawKey> })[] };
  };
}

/** Each page reads the rows again, so it is large; a reply may hold 65,535 buckets. */
export const PAGE_SIZE = 20_000;

/** Every group, a page at a time. With no sources there is one, of all the rows. */
export async function* pagesOf(
  search: Search,
  where: Test,
  sources: object[],
  aggs: Record<string, object> = {},
  size = PAGE_SIZE,
): AsyncGenerator<Group[]> {
  const query = rowsWhere(search.layout, where);
  const ask = async (grouping: object): Promise<Reply['aggregations']['groups']> =>
    (await search.send<Reply>({ size: 0, query, aggs: { groups: { ...grouping, aggs } } }, 'aggregations')).aggregations
      .groups;
  if (sources.length === 0) return yield [{ keys: [], bucket: await ask({ filter: { match_all: {} } }) }];

  const named = sources.map((source, index) => ({ [index]: source }));
  let after: object | undefined;
  do {
    const { buckets, after_key } = await ask({ composite: { size, sources: named, after } });
    yield buckets.map((bucket) => ({ keys: sources.map((_, index) => bucket.key[index]), bucket }));
    after = buckets.length === size ? after_key : undefined;
  } while (after);
}
