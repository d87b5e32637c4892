import { z } from 'zod';
import { limits } from '@/lib/limits';

const moment = z.union([z.string(), z.number()]);

export const querySchema = z.strictObject({
  dataset: z.string().describe('The dataset to read.'),
  measures: z.record(z.string(), z.string()).optional().describe('Name: aggregate expression. Leave out for records.'),
  by: z.array(z.string()).optional().describe('Fields to group by.'),
  every: z.string().optional().describe('The size of a time bucket, such as 15m, 1d or 1mo.'),
  fill: z.boolean().optional().describe('Also give empty buckets: counts and sums as 0, other measures as null.'),
  open: z
    .boolean()
    .optional()
    .describe('Take the summaries that had begun and not ended at each bucket’s end, or at to, or now.'),
  timeZone: z.string().optional().describe('For buckets and for times with no offset.'),
  time: z.string().optional().describe('The field that from, to and every go by. Default: _time.'),
  from: moment.optional().describe('Inclusive. A time, or one relative to now: now-24h, now/d, now-7d/d.'),
  to: moment.optional().describe('Exclusive.'),
  where: z.string().optional().describe('A condition on records.'),
  having: z.string().optional().describe('A condition on the measures.'),
  orderBy: z.string().optional().describe('Such as "revenue DESC, region".'),
  fields: z.array(z.string()).optional().describe('For records: the fields to give. Default: all.'),
  limit: z.int().min(1).max(limits.queryRowsMax).optional().describe('The most rows to give.'),
});

export type Query = z.infer<typeof querySchema>;

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

/** Times are ISO 8601 text. */
export type QueryRow = Record<string, Json>;

export interface QueryResult {
  rows: QueryRow[];
  /** There were more rows than `limit`. */
  truncated?: true;
  /** The measures that are estimates. */
  estimates?: string[];
  /** By field: how many values a numeric measure left out, because they are not numbers. */
  leftOut?: Record<string, number>;
  /** Such as a name that no record has. */
  warnings?: string[];
}
