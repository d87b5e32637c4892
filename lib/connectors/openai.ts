import { z } from 'zod';
import { connectionFields, secret, webUrl } from './common';
import { modelFields, modelName } from './model';

export const openaiConnection = z
  .strictObject({
    ...connectionFields,
    type: z.literal('openai'),
    url: webUrl
      .meta({ title: 'Address' })
      .describe('Such as https://api.openai.com/v1, or http://127.0.0.1:11434/v1 for Ollama.'),
    model: modelName.describe('The model’s name, as that server knows it.'),
    apiKey: secret.optional().meta({ title: 'API key' }).describe('A server of your own may need none.'),
    ...modelFields,
  })
  .meta({
    title: 'OpenAI-compatible model',
    description: 'A language model at OpenAI, or on Ollama, vLLM or llama.cpp.',
    featured: ['apiKey'],
  });

export type OpenaiConnection = z.infer<typeof openaiConnection>;
