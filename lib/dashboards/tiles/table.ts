import { z } from 'zod';
import { formatSchema } from '@/lib/dashboards/measure';
import { tileFields, tileWidth } from '@/lib/dashboards/tiles/common';
import { limits } from '@/lib/limits';

const column = z.strictObject({
  field: z.string().optional().describe('A field to show. In a table with measures, a field to group by.'),
  measure: z.string().optional().describe('An aggregate expression, instead of a field.'),
  label: z.string().optional().describe('The heading. Default: the field or measure.'),
  format: formatSchema.optional(),
  sort: z.enum(['ascending', 'descending']).optional().describe('Order the rows by this column.'),
  link: z
    .strictObject({
      dataset: z.string().describe('The dataset that holds the records.'),
      field: z.string().describe('The field there that has this cell’s value.'),
    })
    .optional()
    .describe('Link each cell to its own records, in time order.'),
});

export type Column = z.infer<typeof column>;

export const tableTile = z
  .strictObject({
    type: z.literal('table'),
    ...tileFields,
    width: tileWidth(12),
    columns: z.array(column).min(1).optional().describe('Default: every field.'),
    rows: z.int().min(1).max(limits.tileRowsMax).default(8).describe('Rows to show.'),
  })
  .meta({ title: 'Table', description: 'The latest records, or groups with several measures.' });

export type TableTile = z.infer<typeof tableTile>;
