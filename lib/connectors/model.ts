import { z } from 'zod';
import { paceFields } from './http';

/** The types of connection that write texts. */
export const MODEL_TYPES = ['openai', 'anthropic', 'watsonx'] as const;

export const isModelType = (type: string): boolean => (MODEL_TYPES as readonly string[]).includes(type);

export const modelName = z.string().min(1).max(200);

export const modelFields = {
  maxTokens: z
    .int()
    .min(16)
    .max(32_000)
    .default(600)
    .meta({ title: 'Longest answer' })
    .describe('The most tokens in one answer. A model that reasons first needs several thousand.'),
  temperature: z.number().min(0).max(2).optional().describe('Lower is more predictable. Default: the model’s own.'),
  ...paceFields('1m'),
} as const;
