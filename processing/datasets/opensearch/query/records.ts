import type { Field, Numeric, Order, RecordsPlan } from '@/lib/query/plan-types';
import { holdsAs } from '@/lib/query/row-tests';
import type { Value } from '@/lib/records/value';
import { WRITTEN } from '../column-names';
import { columnsOf, readField, type Document } from '../documents';
import type { Layout } from '../layout';
import { rowsWhere } from './filters';
import { numberScript, soleColumn, textScript, type Script } from './scripts';
import type { Search } from './search';

export interface Hits {
  hits?: { hits?: { _source: Document; fields?: { value?: (number | null)[] } }[] };
}

/** OpenSearch makes an automaton of the names, so for many it is quicker to be sent everything. */
const INCLUDES_LENGTH_MAX = 500;

export function sourceFor(layout: Layout, fields: Field[]): string[] | true {
  // With no column at all, a row would be left out of the reply.
  const columns = [WRITTEN, ...fields.flatMap((field) => columnsOf(layout, field))];
  const names = columns.join('');
  // 2.19 matches no name that holds a surrogate pair.
  return names.length > INCLUDES_LENGTH_MAX || /[\u{10000}-\u{10ffff}]/u.test(names) || columns;
}

export const direction = (descending: boolean): string => (descending ? 'desc' : 'asc');

export const scriptSort = (type: 'number' | 'string', script: Script, descending: boolean): object => ({
  _script: { type, script, order: direction(descending) },
});

function sortsOf(layout: Layout, { by: field, descending }: Order<Field>): object[] {
  const column = soleColumn(layout, field);
  if (column) return [{ [column]: { order: direction(descending), missing: '_last' } }];
  if (field.types.length === 0) return [];
  const constant = (value: number): Numeric => ({ op: 'constant', value });
  const choose = (then: Numeric, otherwise: Numeric): Numeric => ({
    op: 'if',
    test: holdsAs(field, 'number'),
    then,
    otherwise,
  });
  // Numbers, other values, then nulls: last whichever way the rest goes.
  const rank: Numeric = {
    op: 'if',
    test: { op: 'has', field },
    then: choose(constant(0), constant(1)),
    otherwise: constant(descending ? -1 : 2),
  };
  const numbers = field.types.includes('number') ? [choose({ op: 'column', field, type: 'number' }, constant(0))] : [];
  return [
    ...[rank, ...numbers].map((numeric) => scriptSort('number', numberScript(layout, numeric), descending)),
    scriptSort('string', textScript(layout, field, ''), descending),
  ];
}

export async function readRecords(search: Search, { where, fields, order, limit }: RecordsPlan): Promise<Value[][]> {
  const { layout } = search;
  // OpenSearch refuses to sort by a field twice.
  const terms = order.filter(({ by }, index) => order.findIndex((term) => term.by.name === by.name) === index);
  const { hits } = await search.send<Hits>(
    {
      size: limit,
      query: rowsWhere(layout, where),
      sort: terms.flatMap((term) => sortsOf(layout, term)),
      _source: sourceFor(layout, fields),
    },
    'hits.hits._source',
  );
  return (hits?.hits ?? []).map(({ _source }) => fields.map((field) => readField(layout, field, _source)));
}
