import { compareText } from '@/lib/expressions/compare';
import { ValueError } from '@/lib/expressions/tree';
import { limits } from '@/lib/limits';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import { isFields, setField, textOf, type Fields, type Value } from '@/lib/records/value';
import { isRelative } from '@/lib/time/relative';
import { DAY } from '@/lib/time/units';
import { fillGaps } from './fill';
import { planQuery, type Plan, type PlannedGroups } from './plan';
import { ALWAYS, type QuerySource, type RecordsPlan } from './plan-types';
import type { Json, Query, QueryResult, QueryRow } from './schema';

/** Plans a query, has the store do its part, and does the rest, which is the same for every store. */
export async function runQuery(query: Query, source: QuerySource, timeZone: string, now: number): Promise<QueryResult> {
  const plan = planQuery(query, { fields: source.fields, timeZone, now });
  if (plan.issues.length > 0) throw Problem.of(plan.issues.map(({ key, message }) => ({ path: key, message })));
  await findOffsets(plan, source);
  const { rows, ...notes } = await ('records' in plan
    ? readRecords(plan.records, source)
    : readGroups(plan, plan.groups, source));

  const known = source.fields.map(({ name }) => name);
  const warnings = [...plan.rows.unknownNames].map((name) => `No record has a field “${name}”.${suggest(name, known)}`);
  return {
    rows: rows.slice(0, plan.limit).map(toJsonRow),
    ...(rows.length > plan.limit && { truncated: true }),
    ...notes,
    ...(warnings.length > 0 && known.length > 0 && { warnings }),
  };
}

/** Whether the result can change with no change to the dataset. */
export function movesWithTime(query: Query): boolean {
  return isRelative(query.from) || isRelative(query.to) || /now\s*\(/i.test(JSON.stringify(query));
}

type Found = Omit<QueryResult, 'rows'> & { rows: Fields[] };

/** Stores know nothing of time zones: they are given the clock changes over the dataset's own range. */
async function findOffsets({ rows: { offsets, zone, now } }: Plan, source: QuerySource): Promise<void> {
  if (offsets.length === 0) return;
  const aggregates = offsets.flatMap(({ of }) => (['min', 'max'] as const).map((op) => ({ op, of, filter: ALWAYS })));
  const {
    rows: [range],
  } = await source.groups({ where: ALWAYS, groups: [], aggregates, limit: 1 });
  // The margin is for rows that are written between this query and the next.
  const margin = 30 * DAY;
  offsets.forEach((offset, index) => {
    offset.changes = zone.offsets(
      Number(range[2 * index] ?? now) - margin,
      Number(range[2 * index + 1] ?? now) + margin,
    );
  });
}

async function readRecords(plan: RecordsPlan, source: QuerySource): Promise<Found> {
  const found = await source.records(plan);
  const rows = found.map((values) => {
    const row: Fields = {};
    plan.fields.forEach(({ name }, index) => {
      if (name !== '_overflow') setField(row, name, values[index]);
    });
    const overflow = values[plan.fields.findIndex(({ name }) => name === '_overflow')];
    if (Array.isArray(overflow))
      for (const entry of overflow.filter(isFields)) setField(row, entry.name as string, entry.value);
    return row;
  });
  return { rows };
}

async function readGroups(plan: Plan, planned: PlannedGroups, source: QuerySource): Promise<Found> {
  const { store, groupings, measures, outputs, having, order, periods } = planned;
  const found = await source.groups(store);
  if (!store.order && found.rows.length > limits.queryGroupsMax) {
    throw new Problem(
      400,
      `The query has more than ${limits.queryGroupsMax} groups. Narrow it with where, or order by a plain aggregate.`,
    );
  }
  let groups = found.rows.map((row) =>
    row.map((value, index) => (index < groupings.length && value !== null ? groupings[index].show(value) : value)),
  );
  if (periods && plan.query.fill) {
    const to = plan.to ?? (isRelative(plan.query.from) ? plan.rows.now : undefined);
    groups = fillGaps(groups, groupings.length, measures.empty(), periods, plan.from, to);
  }

  const kept = asProblem(() =>
    groups.flatMap((values) => {
      const scope = { record: {}, now: plan.rows.now, aggregates: values.slice(groupings.length) };
      groupings.forEach(({ name }, index) => setField(scope.record, name, values[index]));
      for (const { name, evaluate } of outputs) setField(scope.record, name, evaluate(scope));
      return having && !having(scope) ? [] : { ...scope, sortKeys: order.map(({ by }) => by(scope)) };
    }),
  );
  kept.sort((a, b) =>
    order.reduce(
      (result, { descending }, index) => result || compareForOrder(a.sortKeys[index], b.sortKeys[index], descending),
      0,
    ),
  );

  const shown = kept.slice(0, plan.limit);
  const total = (position: number): number =>
    shown.reduce((sum, { aggregates }) => sum + Number(aggregates[position]), 0);
  const leftOut = [...measures.leftOut]
    .map(([name, positions]) => [name, Math.max(...positions.map(total))] as const)
    .filter(([, count]) => count > 0);
  const estimates = outputs
    .filter(({ uses }) => uses.some((position) => found.estimates.includes(position)))
    .map(({ name }) => name);
  return {
    rows: kept.map(({ record }) => record),
    ...(estimates.length > 0 && { estimates }),
    ...(leftOut.length > 0 && { leftOut: Object.fromEntries(leftOut) }),
  };
}

function asProblem<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ValueError ? new Problem(400, error.message) : error;
  }
}

export function compareForOrder(a: Value, b: Value, descending: boolean): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const [numbers, dates] = [
    Number(typeof a === 'number') + Number(typeof b === 'number'),
    a instanceof Date && b instanceof Date,
  ];
  const order =
    numbers === 2 || dates
      ? Number(a) - Number(b)
      : numbers === 1
        ? typeof a === 'number'
          ? -1
          : 1
        : compareText(textOf(a), textOf(b));
  return descending ? -order : order;
}

function toJsonRow(row: Fields): QueryRow {
  for (const name in row) if (row[name] instanceof Date) row[name] = row[name].toISOString();
  return row as Record<string, Json>;
}
