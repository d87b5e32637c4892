import { literalText, quoteField } from '@/lib/dashboards/fields';
import type { Query } from '@/lib/query/schema';

/** An unlikely name, since it shares a row with the user's own field. */
export const VALUE_COUNT = 'value_count';

const VALUES_OFFERED = 50;

/** A field's most common values, to choose from. `containing` is matched as typed, and in the usual mixes of case. */
export function valuesQuery(dataset: string, field: string, containing = ''): Query {
  const name = quoteField(field);
  const lower = containing.toLowerCase();
  const spellings = [
    containing,
    lower,
    containing.toUpperCase(),
    lower.replace(/(^|\s)\S/g, (start) => start.toUpperCase()),
  ];
  const tests = [...new Set(spellings)].map(
    (text) => `${name} LIKE ${literalText(`%${text.replace(/[%_!]/g, '!$&')}%`)} ESCAPE '!'`,
  );
  return {
    dataset,
    by: [name],
    measures: { [VALUE_COUNT]: 'COUNT(*)' },
    where: containing ? tests.join(' OR ') : undefined,
    orderBy: `${VALUE_COUNT} DESC`,
    limit: VALUES_OFFERED,
  };
}
