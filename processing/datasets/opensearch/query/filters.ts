import type { Comparison, Field, Numeric, Test } from '@/lib/query/plan-types';
import { TIME_MAX } from '../../row-block';
import { REMOVED } from '../column-names';
import type { Layout } from '../layout';
import { columnsTested, soleColumn, testScript } from './scripts';

/** Leaves out the markers of removed rows. */
export const IS_ROW = { bool: { must_not: { exists: { field: REMOVED } } } };

/** OpenSearch refuses a query of over 1,024 clauses, and one clause on a keyword can count as two. */
const CLAUSES_MAX = 300;
/** Lucene makes an automaton of a text range or pattern, and refuses a large one. */
const PATTERN_LENGTH_MAX = 200;

const BOUNDS = { '=': ['gte', 'lte'], '<': ['lt'], '<=': ['lte'], '>': ['gt'], '>=': ['gte'] } as const;
const NONE = { match_none: {} };

export const rowsWhere = (layout: Layout, where: Test): object => ({
  bool: { ...IS_ROW.bool, filter: filterOf(layout, where) },
});

export function filterOf(layout: Layout, test: Test): object {
  const native = clausesIn(test) <= CLAUSES_MAX ? nativeFilter(layout, test) : undefined;
  return native ?? { script: { script: testScript(layout, test) } };
}

function clausesIn(test: Test): number {
  if (test.op === 'and' || test.op === 'or') return test.of.reduce((sum, inner) => sum + clausesIn(inner), 0);
  return test.op === 'not' ? 1 + clausesIn(test.of) : test.op === 'has' && !test.type ? test.field.types.length : 1;
}

const anyOf = (should: object[]): object =>
  should.length > 1 ? { bool: { should, minimum_should_match: 1 } } : (should[0] ?? NONE);

function nativeFilter(layout: Layout, test: Test): object | undefined {
  switch (test.op) {
    case 'and':
      return { bool: { filter: test.of.map((inner) => filterOf(layout, inner)) } };
    case 'or':
      return anyOf(test.of.map((inner) => filterOf(layout, inner)));
    case 'not':
      return { bool: { must_not: filterOf(layout, test.of) } };
    case 'has':
      return anyOf(columnsTested(layout, test).map((field) => ({ exists: { field } })));
    case 'compare':
      return test.left.op === 'column' && test.right.op === 'constant' && test.right.value !== null
        ? range(layout, test.left, test.comparison, test.right.value)
        : undefined;
    case 'in':
      return test.of.op === 'column' ? oneOf(layout, test.of, test.values) : undefined;
    case 'textIn': {
      const { name } = test.field;
      return layout.column(name, 'long') ? undefined : { terms: { [layout.column(name, 'text')!]: test.values } };
    }
    case 'textCompare': {
      const column = keyword(layout, test.field, test.value);
      return column ? { range: { [column]: boundsOf(test.comparison, test.value) } } : undefined;
    }
    case 'like': {
      const value = test.runs.map((run) => run.join('').replace(/[*?\\]/g, '\\$&')).join('*');
      // Each `_` after a `%` can double the automaton.
      const column = test.runs.flat().includes(null) ? undefined : keyword(layout, test.field, value);
      return column ? { wildcard: { [column]: { value } } } : undefined;
    }
  }
}

function keyword(layout: Layout, field: Field, pattern: string): string | undefined {
  const isText = field.types[0] === 'text' || field.types[0] === 'list';
  return isText && pattern.length <= PATTERN_LENGTH_MAX ? soleColumn(layout, field) : undefined;
}

type Column = Extract<Numeric, { op: 'column' }>;

function boundsOf(comparison: Comparison, value: string | number): object {
  return Object.fromEntries(BOUNDS[comparison].map((bound) => [bound, value]));
}

/** Always half-open: OpenSearch rounds a date up for `lte` and `gt`, and before 1970 gets that wrong. */
function timeBounds(comparison: Comparison, value: number): object {
  const time = Math.min(Math.max(value, -TIME_MAX), TIME_MAX);
  const [at, after] = [Math.ceil(time), Math.floor(time) + 1];
  return { '=': { gte: at, lt: after }, '<': { lt: at }, '<=': { lt: after }, '>': { gte: after }, '>=': { gte: at } }[
    comparison
  ];
}

function range(layout: Layout, { field, type }: Column, comparison: Comparison, value: number): object | undefined {
  if (type === 'boolean') return undefined;
  return {
    range: { [layout.column(field.name, type)!]: (type === 'time' ? timeBounds : boundsOf)(comparison, value) },
  };
}

function oneOf(layout: Layout, of: Column, values: number[]): object | undefined {
  // A list of times would become a clause for each.
  if (of.type === 'time') return values.length === 1 ? range(layout, of, '=', values[0]) : undefined;
  const terms = of.type === 'number' ? values : [0, 1].filter((each) => values.includes(each)).map(Boolean);
  return { terms: { [layout.column(of.field.name, of.type)!]: terms } };
}
