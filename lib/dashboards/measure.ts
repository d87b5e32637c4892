import { z } from 'zod';

export const formatSchema = z
  .union(
    [
      z.enum(['number', 'percent', 'duration']),
      z.strictObject({
        currency: z
          .string()
          .regex(/^[A-Z]{3}$/, 'Use a three-letter currency code, such as EUR.')
          .optional()
          .describe('A currency code, such as EUR.'),
        unit: z.string().optional().describe('Written after the number, such as kg.'),
        decimals: z.int().min(0).max(10).optional().describe('Exactly this many, and no shortening to 12.4k.'),
      }),
    ],
    { error: 'Use number, percent, duration, { currency: EUR } or { unit: kg, decimals: 1 }.' },
  )
  .describe('How numbers are written. A percent is a fraction of 1, and a duration is milliseconds.');

export type Format = z.infer<typeof formatSchema>;

/** What a tile charts, and how that prints. */
export const measureFields = {
  measure: z.string().describe('An aggregate expression, such as SUM(net).'),
  format: formatSchema.optional(),
};
