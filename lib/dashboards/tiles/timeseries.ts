import { z } from 'zod';
import { measureFields } from '@/lib/dashboards/measure';
import { PRESET_NAMES } from '@/lib/dashboards/presets';
import { tileFields, tileWidth } from '@/lib/dashboards/tiles/common';
import { limits } from '@/lib/limits';

export const timeseriesTile = z
  .strictObject({
    type: z.literal('timeseries'),
    ...tileFields,
    width: tileWidth(8),
    ...measureFields,
    range: z.enum(PRESET_NAMES).optional().describe('A time range of its own.'),
    style: z.enum(['line', 'area', 'bars']).default('area').describe('Split bars are stacked.'),
    split: z.string().optional().describe('One series for each value of this field.'),
    series: z
      .int()
      .min(1)
      .max(limits.tileSeriesMax)
      .default(6)
      .describe('With split: how many of the largest to draw.'),
    every: z.string().optional().describe('The smallest bucket, such as 1h. Longer ranges use larger ones.'),
  })
  .meta({ title: 'Time series', description: 'A measure over time, as a line, an area or bars.' });

export type TimeseriesTile = z.infer<typeof timeseriesTile>;
