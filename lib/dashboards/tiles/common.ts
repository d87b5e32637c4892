import { z } from 'zod';
import { PRESET_NAMES } from '@/lib/dashboards/presets';

/** The keys that every tile has. */
export const tileFields = {
  title: z.string().min(1).describe('The heading.'),
  dataset: z.string().optional().describe('The dataset to read. Default: the dashboard’s.'),
  where: z.string().optional().describe('A condition on records.'),
  time: z.string().optional().describe('The field that the time range goes by. Default: _time.'),
  range: z
    .enum([...PRESET_NAMES, 'all'])
    .optional()
    .describe('A time range of its own. With all, records count however old they are.'),
};

export function tileWidth(columns: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(2).max(12).default(columns).describe('Columns, of 12.');
}
