import { z } from 'zod';
import type { Value } from '@/lib/records/value';
import { connectionName } from './common';
import type { EnricherKind } from './kinds';

const schema = z
  .strictObject({
    connection: connectionName('watsonx').optional().describe('The model. With none, the text is written by rules.'),
    prompt: z
      .string()
      .min(1)
      .meta({ role: 'template' })
      .describe('What to ask, with {{ }} holes for the record’s values.'),
    history: z
      .union([z.int().min(0), z.literal('all')])
      .default(10)
      .describe('Of the records that come of loading history, how many of the newest the model is asked about.'),
  })
  .meta({ title: 'AI', description: 'Adds what a language model writes.' });

export type Ai = z.infer<typeof schema>;

/** The answer of an `ai` step. Its parts go in the fields `as`, `as_by` and `as_ref`. */
export type Written = {
  value: Value;
  /** The model's name, or `rules`. */
  by: string;
  /** Leads to the prompt, the facts and the cost. */
  ref: string | null;
};

export const ai = {
  schema,
  compile: ({ prompt }, compiler) => compiler.template(['prompt'], prompt),
} satisfies EnricherKind<typeof schema>;

/** The answer where no model is asked, as in a preview. */
export function writeByRules(_settings: Ai, _question: Value): Written {
  throw new Error('Not built yet.');
}
