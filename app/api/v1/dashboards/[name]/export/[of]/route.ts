import { withAccess } from '@/app/_api/access';
import { workerFor } from '@/app/_api/figures';
import { methods } from '@/app/_api/methods';
import { dashboardNamed, exactShowingOf } from '@/app/_feeds/showing';
import { planExport, sheetOf, toCsv } from '@/lib/dashboards/export';
import { answerTile } from '@/lib/dashboards/plan';
import { recordsTile, tileIndexIn } from '@/lib/dashboards/records';
import { slugOf } from '@/lib/dashboards/words';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string; of: string }>('view', async ({ request, caller, params: { name, of } }) => {
    if (of !== 'figures' && of !== 'records') throw new Problem(404, 'Export a tile’s “figures” or its “records”.');
    const { searchParams } = new URL(request.url);
    const { dashboard, view } = await exactShowingOf(await dashboardNamed(name, caller), searchParams);
    const index = tileIndexIn(searchParams, dashboard);
    if (index === undefined) throw new Problem(400, `“tile” must be from 0 to ${dashboard.tiles.length - 1}.`);
    const tile = of === 'records' ? recordsTile(dashboard.tiles[index], view, index) : dashboard.tiles[index];

    const now = Date.now();
    const plan = planExport(tile, dashboard, view, index, now);
    const { reading } = plan.read(await answerTile(plan, (query) => workerFor(caller).query(query)), now);
    const sheet = sheetOf(tile, reading, view.timeZone);
    const file = [name, slugOf(tile.title), of === 'records' && of, sheet.more && 'cut-short']
      .filter(Boolean)
      .join('-');
    return new Response(toCsv(sheet), {
      headers: {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${file}.csv"`,
      },
    });
  }),
});
