import { z } from 'zod';
import { formatSchema, goodSchema } from '@/lib/dashboards/measure';
import { ExpressionError } from '@/lib/expressions/tree';
import { queryIssues } from '@/lib/query/plan';
import type { Report } from './kinds';
import { resolveMeasure } from './named-measures';
import { datasetName } from './names';
import { spanText } from './values';

const namedMeasure = z.strictObject({
  expression: z
    .string()
    .meta({ title: 'Expression', role: 'measure' })
    .describe('An aggregate, such as SUM(net). It may use the dataset’s other measures by name.'),
  label: z.string().min(1).optional().meta({ title: 'Label' }).describe('What people call it. Default: its name.'),
  description: z.string().optional().meta({ title: 'Description' }).describe('What it counts, and what it leaves out.'),
  format: formatSchema.optional(),
  good: goodSchema.optional(),
});

export const datasetSchema = z
  .strictObject({
    kind: z.literal('dataset'),
    name: datasetName,
    description: z.string().optional().meta({ title: 'Description' }).describe('What one record stands for.'),
    retention: spanText
      .optional()
      .meta({ title: 'Retention' })
      .describe('How long records are kept after their time, or summaries after their end. Default: for ever.'),
    measures: z
      .record(z.string().min(1), namedMeasure)
      .default({})
      .meta({ title: 'Measures' })
      .describe('By name. Tiles and queries use the name in place of the expression.'),
  })
  .meta({ title: 'Dataset', description: 'Names the measures of a dataset, and says how long it keeps its records.' });

export type Dataset = z.infer<typeof datasetSchema>;
export type NamedMeasures = Dataset['measures'];

export function checkDataset({ name: dataset, measures }: Dataset, report: Report): void {
  for (const [name, { expression }] of Object.entries(measures)) {
    const place = ['measures', name, 'expression'];
    try {
      const measure = resolveMeasure(expression, measures).expression;
      for (const { message } of queryIssues({ dataset, measures: { measure } })) report(place, message);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      report(place, error.message);
    }
  }
}
