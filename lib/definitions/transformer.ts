import { z } from 'zod';
import { namedExpressions } from './values';

const fieldNames = z.array(z.string().min(1)).meta({ role: 'field' });

export const transformer = z
  .strictObject({
    unnest: z.string().min(1).optional().describe('A list. Each element becomes an event, and takes the list’s place.'),
    set: namedExpressions.optional().describe('Fields to work out, in order, each seeing the last.'),
    keep: fieldNames.optional().describe('Keep only these fields, with _id and _time.'),
    drop: fieldNames.optional().describe('Remove these fields, and all that is inside them.'),
  })
  .refine(({ keep, drop }) => !(keep && drop), 'Use keep or drop, not both.')
  .describe('Works out new fields, unnests a list, and keeps or drops fields.');

export type Transformer = z.infer<typeof transformer>;
