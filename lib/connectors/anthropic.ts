import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';
import { modelFields, modelName } from './model';

export const anthropicConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('anthropic'),
    model: modelName.describe('The model’s name, such as claude-haiku-4-5.'),
    apiKey: secret.meta({ title: 'API key' }).describe('A key from the Claude Console.'),
    url: webUrl.default('https://api.anthropic.com/v1').meta({ title: 'Address' }).describe('Change it for a gateway.'),
    ...modelFields,
  })
  .meta({ title: 'Anthropic', description: 'Claude language models.' });

export type AnthropicConnection = z.infer<typeof anthropicConnection>;
