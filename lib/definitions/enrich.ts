import { z } from 'zod';
import { ai } from '@/lib/connectors/ai';
import { http } from '@/lib/connectors/http-enrich';
import { lookup } from '@/lib/connectors/lookup';

export const ENRICHERS = { lookup, http, ai };

export type EnricherName = keyof typeof ENRICHERS;

const NAMES = Object.keys(ENRICHERS) as EnricherName[];

const step = z
  .strictObject({
    as: z.string().min(1).describe('The field that gets the result.'),
    lookup: lookup.schema.optional(),
    http: http.schema.optional(),
    ai: ai.schema.optional(),
    onFailure: z
      .enum(['wait', 'skip', 'reject'])
      .optional()
      .meta({ labels: { wait: 'Wait and try again', skip: 'Go on without', reject: 'Reject the event' } })
      .describe('What to do when there is no answer. Default: wait.'),
  })
  .refine((given) => NAMES.filter((name) => given[name]).length === 1, `A step has one of: ${NAMES.join(', ')}.`)
  .meta({ title: 'Enrich step', exactlyOne: NAMES });

export const enrich = z.array(step).describe('Steps that add fields from elsewhere, in order, before the transformer.');

export type EnrichStep = z.infer<typeof step>;

export const enricherOf = (given: EnrichStep): EnricherName => NAMES.find((name) => given[name])!;
