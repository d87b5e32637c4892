import { z } from 'zod';
import { datasetName } from '@/lib/definitions/names';
import { namedExpressions, spanText } from '@/lib/definitions/values';
import { limits } from '@/lib/limits';
import { parseSpan } from '@/lib/time/units';
import type { EnricherKind } from './kinds';

const schema = z
  .strictObject({
    dataset: datasetName.meta({ role: 'dataset' }).describe('Where to look.'),
    match: namedExpressions.default({}).describe('Fields of the dataset, each with the value that it must have.'),
    asOf: z
      .boolean()
      .optional()
      .describe('Take the latest row that is not after this event. Default: the latest of all.'),
    fields: z.array(z.string().min(1)).min(1).optional().describe('Take only these fields of the row.'),
    wait: spanText
      .refine(
        (text) => (parseSpan(text)?.ms ?? 0) <= limits.lookupWaitMsMax,
        `A lookup waits at most ${limits.lookupWaitMsMax / 60_000} minutes.`,
      )
      .optional()
      .describe('How long after its arrival an event may wait for a row that has yet to be sent.'),
  })
  .meta({ title: 'Lookup', description: 'Adds a row of a dataset.' });

export type Lookup = z.infer<typeof schema>;

/** The values to match, then the time if it goes by one. */
export const lookup = {
  schema,
  compile({ match, asOf }, compiler) {
    const parts = Object.entries(match).map(([name, text]) => compiler.expression(['match', name], text));
    return (scope) => {
      const values = parts.map((part) => part(scope));
      if (values.includes(null)) return null;
      return asOf ? [...values, Number(scope.record._time)] : values;
    };
  },
} satisfies EnricherKind<typeof schema>;
