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
  .meta({ title: 'Format' })
  .describe('How numbers are written. A percent is a fraction of 1, and a duration is milliseconds.');

export type Format = z.infer<typeof formatSchema>;

export const goodSchema = z
  .enum(['up', 'down', 'neither'])
  .meta({ title: 'Good direction' })
  .describe('Which direction is good. Default: that of the named measure, or else up.');

export type Good = z.infer<typeof goodSchema>;

export const measureText = z.string().meta({ title: 'Measure', role: 'measure' });

/** What a tile charts, and how that prints. */
export const measureFields = {
  measure: measureText.describe('A named measure of the dataset, or an aggregate such as SUM(net).'),
  format: formatSchema.optional(),
};

/** A further figure beside a tile's main one. */
export const figureSchema = z.strictObject({
  ...measureFields,
  label: z.string().optional().meta({ title: 'Label' }).describe('Default: the measure’s own.'),
});

export type Figure = z.infer<typeof figureSchema>;

export const thresholdsSchema = z
  .strictObject({
    warn: z.number().optional().meta({ title: 'Warning' }).describe('Worse than this is a warning.'),
    bad: z.number().optional().meta({ title: 'Critical' }).describe('Worse than this is critical.'),
  })
  .meta({ title: 'Thresholds' })
  .describe('In the measure’s own units. Worse is lower or, where down is good, higher.');

export type Thresholds = z.infer<typeof thresholdsSchema>;
