import type { App } from '@/lib/definitions/app';
import type { ExpressionText } from '@/lib/definitions/values';
import { parseExpression } from '@/lib/expressions/parse';

/** How an app's events are shared out between its shards, so that all that one summary or id needs is in one. */
export type Spread =
  | { by: 'partition' }
  | { by: 'id' }
  /** `part` is its place in the first context's key. */
  | { by: 'key'; part: number; expression: string };

/** The same however it is spaced or quoted. */
const meaningOf = (text: ExpressionText): string =>
  JSON.stringify(parseExpression(String(text)), (key, value: unknown) => (key === 'text' ? undefined : value));

/** Gives the reason if the app cannot be spread. */
export function spreadOf({ ingress, contexts }: App): Spread | string {
  if (ingress.egresses.some(({ dataset, key }) => dataset && key !== undefined))
    return 'A dataset with a key is kept by one worker, so this app cannot be spread. Give that egress an app of its own.';
  if (contexts.length === 0) return { by: ingress.id === undefined ? 'partition' : 'id' };
  const keys = contexts.map(({ key }) => Object.values(key).map(meaningOf));
  const part = keys[0].findIndex((meaning) => keys.every((key) => key.includes(meaning)));
  if (part === -1) {
    const listed = contexts.map(({ name, key }) => `${name} (${Object.values(key).join(', ') || 'no key'})`).join(', ');
    return `To be spread over workers, an app’s contexts must share a key part, and these do not: ${listed}. Split it into one app for each key, all reading the same topic. Totals over all keys are queries on a dataset.`;
  }
  if (ingress.transformer?.unnest !== undefined) {
    return 'An ingress that unnests cannot be spread by key, since one event’s elements could belong to several workers. Split it: one app unnests to a topic, and another, with the contexts, reads that.';
  }
  if (ingress.enrich?.length) {
    return 'An ingress that enriches cannot be spread by key, since the key could depend on the answer. Split it: one app enriches to a topic, and another, with the contexts, reads that.';
  }
  return { by: 'key', part, expression: keys[0][part] };
}
