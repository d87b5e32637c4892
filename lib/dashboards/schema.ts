import { z } from 'zod';
import { PRESET_NAMES, RANGE_LABELS } from '@/lib/dashboards/presets';
import { ageTile } from '@/lib/dashboards/tiles/age';
import { backlogTile } from '@/lib/dashboards/tiles/backlog';
import { breakdownTile } from '@/lib/dashboards/tiles/breakdown';
import { briefingTile } from '@/lib/dashboards/tiles/briefing';
import { candlesTile } from '@/lib/dashboards/tiles/candles';
import { deadlinesTile } from '@/lib/dashboards/tiles/deadlines';
import { forecastTile } from '@/lib/dashboards/tiles/forecast';
import { funnelTile } from '@/lib/dashboards/tiles/funnel';
import { gaugeTile } from '@/lib/dashboards/tiles/gauge';
import { heatmapTile } from '@/lib/dashboards/tiles/heatmap';
import { histogramTile } from '@/lib/dashboards/tiles/histogram';
import { kpiTile } from '@/lib/dashboards/tiles/kpi';
import { lanesTile } from '@/lib/dashboards/tiles/lanes';
import { leaderboardTile } from '@/lib/dashboards/tiles/leaderboard';
import { ontimeTile } from '@/lib/dashboards/tiles/ontime';
import { processTile } from '@/lib/dashboards/tiles/process';
import { shareTile } from '@/lib/dashboards/tiles/share';
import { stagesTile } from '@/lib/dashboards/tiles/stages';
import { tableTile } from '@/lib/dashboards/tiles/table';
import { textTile } from '@/lib/dashboards/tiles/text';
import { textsTile } from '@/lib/dashboards/tiles/texts';
import { timeseriesTile } from '@/lib/dashboards/tiles/timeseries';
import { definitionName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';

export const tileSchema = z.discriminatedUnion('type', [
  kpiTile,
  gaugeTile,
  timeseriesTile,
  forecastTile,
  breakdownTile,
  shareTile,
  histogramTile,
  heatmapTile,
  funnelTile,
  candlesTile,
  leaderboardTile,
  lanesTile,
  backlogTile,
  ageTile,
  deadlinesTile,
  ontimeTile,
  stagesTile,
  processTile,
  tableTile,
  textTile,
  briefingTile,
  textsTile,
]);

export type Tile = z.infer<typeof tileSchema>;

export const dashboardSchema = z
  .strictObject({
    kind: z.literal('dashboard'),
    name: definitionName.describe('Its address: /dashboards/NAME.'),
    title: z.string().min(1).optional().describe('The heading. Default: the name.'),
    description: z.string().optional().describe('A line under the heading.'),
    dataset: z.string().optional().meta({ role: 'dataset' }).describe('The dataset for tiles that name none.'),
    range: z
      .enum([...PRESET_NAMES, 'all'])
      .default('24h')
      .meta({ title: 'Time range', labels: RANGE_LABELS })
      .describe('The time range that it opens on, unless all its records are older.'),
    timeZone: z
      .string()
      .optional()
      .meta({ role: 'timeZone' })
      .describe('For days, buckets and times shown. Default: the installation’s.'),
    tiles: z.array(tileSchema).min(1).max(limits.dashboardTilesMax).describe('Laid out in order, left to right.'),
  })
  .meta({ title: 'Dashboard', description: 'Live tiles over datasets.' });

export type Dashboard = z.infer<typeof dashboardSchema>;
