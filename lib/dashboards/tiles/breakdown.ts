import { z } from 'zod';
import { measureFields } from '@/lib/dashboards/measure';
import { tileFields, tileWidth } from '@/lib/dashboards/tiles/common';
import { limits } from '@/lib/limits';

export const breakdownTile = z
  .strictObject({
    type: z.literal('breakdown'),
    ...tileFields,
    width: tileWidth(4),
    ...measureFields,
    by: z.string().describe('One row for each value of this field.'),
    rows: z.int().min(1).max(limits.tileRowsMax).default(8).describe('How many of the largest to show.'),
    order: z
      .array(z.union([z.string(), z.number()]))
      .min(1)
      .max(limits.tileRowsMax)
      .optional()
      .describe('Show these values in this order, such as the stages of a process, instead of ranking.'),
  })
  .meta({ title: 'Breakdown', description: 'The largest groups, each with a bar.' });

export type BreakdownTile = z.infer<typeof breakdownTile>;
