import { z } from 'zod';
import { GRID } from '@/lib/dashboards/layout';
import { PRESET_NAMES, RANGE_LABELS } from '@/lib/dashboards/presets';
import { limits } from '@/lib/limits';

export const condition = z.string().meta({ title: 'Only where', role: 'condition' });

export function fieldName(title: string): z.ZodString {
  return z.string().min(1).meta({ title, role: 'field' });
}

/** One field, or several to drill down through. */
export const hierarchy = z
  .union([fieldName('Field'), z.array(fieldName('Field')).min(1)])
  .meta({ title: 'By', role: 'field' });

/** Values of a field, in an order that the author chose. */
export const valueList = z
  .array(z.union([z.string(), z.number()]))
  .min(1)
  .max(limits.tileRowsMax);

export const comparison = z.enum(['previous', 'day', 'week', 'year', 'none']).meta({ title: 'Compare with' });

/** For tiles with a time axis, which has to begin somewhere. */
export const boundedRange = z
  .enum(PRESET_NAMES)
  .optional()
  .meta({ title: 'Own time range', labels: RANGE_LABELS })
  .describe('A time range of its own.');

export const smallestBucket = z
  .string()
  .optional()
  .meta({ title: 'Smallest bucket' })
  .describe('The smallest bucket, such as 1h. Longer ranges use larger ones.');

/** The keys that every tile has. */
export const tileFields = {
  title: z.string().min(1).meta({ title: 'Title' }).describe('The heading.'),
  dataset: z
    .string()
    .optional()
    .meta({ title: 'Dataset', role: 'dataset' })
    .describe('The dataset to read. Default: the dashboard’s.'),
  where: condition.optional().describe('A condition on records.'),
  time: fieldName('Time field').optional().describe('The field that the time range goes by. Default: _time.'),
  range: z
    .enum([...PRESET_NAMES, 'all'])
    .optional()
    .meta({ title: 'Own time range', labels: RANGE_LABELS })
    .describe('A time range of its own. With all, records count however old they are.'),
  height: z
    .int()
    .min(GRID.rowsMin)
    .max(GRID.rowsMax)
    .optional()
    .describe('Rows of the grid. Default: what its content needs.'),
};

const { time: _time, range: _range, ...timelessFields } = tileFields;

/** For tiles of open cases, which count however long ago they began. */
export const openTileFields = timelessFields;

/** For tiles of finished cases. Going by when they began would leave out the slow ones. */
export const finishedTileFields = {
  ...tileFields,
  time: fieldName('Time field').default('_end').describe('The field that the time range goes by.'),
};

export const openSwitch = z
  .boolean()
  .optional()
  .meta({ title: 'Open cases' })
  .describe('Take the cases that are open at the range’s end, however long ago they began.');

export const caseField = fieldName('Case').describe('The field that identifies a case.');

export function tileWidth(columns: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(GRID.columnsMin).max(GRID.columns).default(columns).describe('Columns, of 12.');
}
