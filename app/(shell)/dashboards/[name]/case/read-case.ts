import { caseKinds } from '@/app/(shell)/dashboards/[name]/surroundings';
import { workerFor } from '@/app/_api/figures';
import type { Scope } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { type CaseSource, findCase, followsStages } from '@/lib/dashboards/cases';
import type { Filter } from '@/lib/dashboards/exploration';
import { caseQuery } from '@/lib/dashboards/timeline';
import { isProblem } from '@/lib/problem';
import type { QueryResult, QueryRow } from '@/lib/query/schema';

export interface Case {
  /** What the app calls such a case. None where no app follows cases by these fields. */
  kind?: string;
  /** From every dataset of its app's events, oldest first. */
  events: QueryRow[];
  summaries: { operation: string; row: QueryRow }[];
  notes: string[];
  readAt: number;
}

/** A key that is used again has a summary for each use. */
const SUMMARIES_SHOWN = 10;

export async function readCase(dataset: string, key: Filter[], scope: Scope): Promise<Case> {
  const given = key.map(({ field }) => field);
  const { kind, fields = given } = findCase(await caseKinds(), dataset, given) ?? {};
  const values = fields.map((field) => key[given.indexOf(field)].values[0]);
  const sources: CaseSource[] = kind?.sources.filter((source) => sees(scope, source.dataset)) ?? [{ dataset, fields }];

  const found = await Promise.all(
    sources.map(async (source) => {
      const query = caseQuery(source.dataset, source.fields, values);
      const latest = { orderBy: '_time DESC', ...(!followsStages(source.operation) && { limit: SUMMARIES_SHOWN }) };
      const result = await workerFor(scope)
        .query(source.operation ? { ...query, ...latest } : query)
        .catch((error: unknown): QueryResult => {
          if (!isProblem(error)) throw error;
          return { rows: [], warnings: [error.message] };
        });
      return { ...source, ...result };
    }),
  );

  // Two egresses can each hold the same event.
  const events = new Map(found.flatMap(({ operation, rows }) => (operation ? [] : rows.map((row) => [row._id, row]))));
  return {
    kind: kind?.name,
    readAt: Date.now(),
    events: [...events.values()].toSorted((a, b) => Date.parse(String(a._time)) - Date.parse(String(b._time))),
    summaries: found.flatMap(({ operation, rows }) =>
      operation ? rows.map((row) => ({ operation: operation.name, row })) : [],
    ),
    notes: found.flatMap(({ dataset: name, operation, rows, truncated, warnings = [] }) => [
      // Another dataset of the app need not have the key: product views belong to no order.
      ...(name === dataset ? warnings : []),
      ...(truncated
        ? [`${name} has more records of this case than the ${operation ? 'latest' : 'first'} ${rows.length} shown.`]
        : []),
    ]),
  };
}
