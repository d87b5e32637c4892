import type { Test } from '@/lib/query/plan-types';
import type { Cluster } from './cluster';
import type { Index } from './describe';
import { rowsWhere } from './query/filters';
import { Search } from './query/search';
import { sendBulk } from './writer';

const PIECE_ROWS = 5000;

/**
 * Each row is deleted at the version that it has. A delete by query would raise that by one, and the app's next write
 * of the row, if it came in the very next step, would then pass for a repeat.
 */
export async function removeWhere(cluster: Cluster, index: Index, alias: string, where: Test): Promise<number> {
  const request = {
    query: rowsWhere(index.layout, where),
    size: PIECE_ROWS,
    version: true,
    _source: false,
    sort: '_doc',
  };
  for (let removed = 0; ;) {
    const reply = await new Search(cluster, index).send<{ hits?: { hits: { _id: string; _version: number }[] } }>(
      request,
      'hits.hits._id,hits.hits._version',
    );
    const lines = (reply.hits?.hits ?? []).map(
      ({ _id, _version }) =>
        `${JSON.stringify({ delete: { _id, version: _version, version_type: 'external_gte' } })}\n`,
    );
    if (lines.length > 0) await sendBulk(cluster, alias, lines.join(''), true);
    removed += lines.length;
    if (lines.length < PIECE_ROWS) return removed;
  }
}
