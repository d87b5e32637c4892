import { z } from 'zod';
import { definitionName, topicName } from './names';

export const sourceSchema = z
  .strictObject({
    kind: z.literal('source'),
    name: definitionName,
    description: z.string().optional(),
    type: z.literal('simulator'),
    scenario: z.enum(['orders', 'swim']).describe('The made-up business to simulate.'),
    topic: topicName.describe('The topic to fill.'),
  })
  .meta({ title: 'Source', description: 'Fills a topic.' });

export type Source = z.infer<typeof sourceSchema>;
