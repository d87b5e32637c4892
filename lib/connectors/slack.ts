import { z } from 'zod';
import { connectionFields, secret } from './common';

export const slackConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('slack'),
    url: secret
      .meta({ title: 'Address' })
      .describe('The address of an incoming webhook. Whoever has it can post, so it is a secret.'),
  })
  .meta({ title: 'Slack', description: 'One channel, through an incoming webhook.' });

export type SlackConnection = z.infer<typeof slackConnection>;
