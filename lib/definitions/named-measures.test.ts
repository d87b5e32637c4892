import { expect, test } from 'vitest';
import { loadDefinitions } from './load';
import { resolveMeasure, withNamedMeasures } from './named-measures';
import { checkTogether } from './together';

const measures = {
  net: { expression: 'SUM(net)', label: 'Revenue', format: { currency: 'EUR' } },
  margin: { expression: 'net - SUM(cost)', good: 'up' },
};

test('a lone name brings its label and format', () => {
  expect(resolveMeasure('net', measures)).toMatchObject({ ...measures.net, expression: 'SUM(net)' });
});

test.each([
  ['2 * margin', '2 * ((SUM(net)) - SUM(cost))'],
  ['ROUND(`net`) / AVG(ABS(net)) FILTER (WHERE net > 0)', 'ROUND((SUM(net))) / AVG(ABS(net)) FILTER (WHERE net > 0)'],
  ["'net' || constructor", "'net' || constructor"],
])('%s is written out, but not inside aggregates or text', (text, expression) => {
  expect(resolveMeasure(text, measures)).toEqual({ expression, label: text });
});

test('a query’s own names come first', () => {
  const query = { dataset: 'sales', measures: { net: 'net / 2', twice: 'net * 2' }, orderBy: 'net DESC' };
  expect(withNamedMeasures(query, measures)).toMatchObject({
    measures: { net: '(SUM(net)) / 2', twice: 'net * 2' },
    orderBy: 'net DESC',
  });
});

const dataset = (named) => `kind: dataset\nname: sales\nmeasures: ${named}`;
const board = (measure) =>
  `kind: dashboard\nname: shop\ndataset: sales\ntiles: [{ type: kpi, title: Takings, measure: ${measure} }]`;
const stored = (...files) => loadDefinitions(files.join('\n---\n')).map(({ definition }) => definition);
const REVENUE = dataset('{ revenue: { expression: SUM(net) } }');

test('measures that are defined by each other are refused', () => {
  expect(() => loadDefinitions(dataset('{ a: { expression: b + 1 }, b: { expression: a } }'))).toThrow('a → b → a');
});

test('a tile cannot name a measure that is missing, and a measure in use cannot be removed', () => {
  expect(() => checkTogether(loadDefinitions(board('revenu')), stored(REVENUE))).toThrow(
    /no measure “revenu”.*revenue/,
  );
  expect(() => checkTogether(loadDefinitions(dataset('{}')), stored(REVENUE, board('revenue')))).toThrow('Takings');
});
