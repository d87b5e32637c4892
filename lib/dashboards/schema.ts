import { z } from 'zod';
import { PRESET_NAMES } from '@/lib/dashboards/presets';
import { breakdownTile } from '@/lib/dashboards/tiles/breakdown';
import { kpiTile } from '@/lib/dashboards/tiles/kpi';
import { tableTile } from '@/lib/dashboards/tiles/table';
import { timeseriesTile } from '@/lib/dashboards/tiles/timeseries';
import { definitionName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';

export const tileSchema = z.discriminatedUnion('type', [kpiTile, timeseriesTile, breakdownTile, tableTile]);

export type Tile = z.infer<typeof tileSchema>;

export const dashboardSchema = z
  .strictObject({
    kind: z.literal('dashboard'),
    name: definitionName,
    title: z.string().min(1).optional().describe('The heading. Default: the name.'),
    description: z.string().optional().describe('A line under the heading.'),
    dataset: z.string().optional().describe('The dataset for tiles that name none.'),
    range: z
      .enum([...PRESET_NAMES, 'all'])
      .default('24h')
      .describe('The time range that it opens on, unless all its records are older.'),
    timeZone: z.string().optional().describe('For days, buckets and times shown. Default: the installation’s.'),
    tiles: z.array(tileSchema).min(1).max(limits.dashboardTilesMax).describe('Laid out in order, left to right.'),
  })
  .meta({ title: 'Dashboard', description: 'Live tiles over datasets.' });

export type Dashboard = z.infer<typeof dashboardSchema>;
