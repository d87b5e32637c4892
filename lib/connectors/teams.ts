import { z } from 'zod';
import { connectionFields, secret } from './common';

export const teamsConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('teams'),
    url: secret
      .meta({ title: 'Address' })
      .describe('The address of a workflow that starts “When a Teams webhook request is received”.'),
  })
  .meta({ title: 'Microsoft Teams', description: 'One channel or chat, through the Workflows app.' });

export type TeamsConnection = z.infer<typeof teamsConnection>;
