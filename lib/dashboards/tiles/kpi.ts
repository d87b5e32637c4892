import { z } from 'zod';
import { measureFields } from '@/lib/dashboards/measure';
import { tileFields, tileWidth } from '@/lib/dashboards/tiles/common';

export const kpiTile = z
  .strictObject({
    type: z.literal('kpi'),
    ...tileFields,
    width: tileWidth(3),
    ...measureFields,
    good: z.enum(['up', 'down', 'neither']).default('up').describe('Which direction is good.'),
    compare: z
      .enum(['previous', 'week', 'none'])
      .default('previous')
      .describe('The baseline: the period before, or the same time a week earlier.'),
    target: z
      .strictObject({
        value: z.number().positive().describe('The figure to reach or, where down is good, to stay under.'),
        per: z
          .enum(['day', 'week', 'month'])
          .optional()
          .describe('For a sum or count: the tile then shows the current such period, with its pace.'),
      })
      .optional()
      .describe('A target to show progress against.'),
  })
  .meta({ title: 'KPI', description: 'One figure, with its change, trend and target.' });

export type KpiTile = z.infer<typeof kpiTile>;
