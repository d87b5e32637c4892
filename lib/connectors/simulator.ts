import { z } from 'zod';
import { sourceFields } from './common';

export const simulatorSource = z
  .strictObject({
    ...sourceFields,
    type: z.literal('simulator'),
    scenario: z
      .enum(['orders', 'swim', 'bikes', 'bike-weather', 'stock', 'weather'])
      .describe('The made-up business to simulate.'),
  })
  .meta({ title: 'Simulator', description: 'Made-up events, with history and then live.' });

export type SimulatorSource = z.infer<typeof simulatorSource>;
