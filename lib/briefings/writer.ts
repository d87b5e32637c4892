import { z } from 'zod';
import { connectionName } from '@/lib/connectors/common';
import { MODEL_TYPES } from '@/lib/connectors/model';
import { limits } from '@/lib/limits';

export const wish = z.string().min(1).max(limits.briefingWishLengthMax).optional();

/** Who writes a text from facts, and for whom. */
export const writerFields = {
  connection: connectionName(...MODEL_TYPES)
    .optional()
    .describe('The model that writes. With none, rules write, in English only.'),
  audience: wish.meta({ title: 'Audience' }).describe('For a model: who reads it, such as “the board”.'),
  language: wish.meta({ title: 'Language' }).describe('For a model, such as German. Rules write English only.'),
};

export type Writer = z.infer<z.ZodObject<typeof writerFields>>;
