import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { readMeasure, readRules, writeMeasure, writeRules } from '@/app/_forms/formulas';
import { SchemaForm } from '@/app/_forms/schema-form';
import { alternativesOf, blankOf, convert, labelOf } from '@/app/_forms/shape';
import { shapeOf } from '@/lib/definitions/shape-of';
import { tileSchema } from '@/lib/dashboards/schema';
import { schemas } from '@/lib/definitions/kinds';

// CodeMirror needs a browser.
vi.mock('@/app/_forms/code/code-box', () => ({
  CodeBox: ({ value, attributes }) => createElement('input', { ...attributes, value, readOnly: true }),
}));

const render = (shape, value, issues = []) =>
  renderToStaticMarkup(createElement(SchemaForm, { shape, value, onChange() {}, issues, datasets: [] }));

test.each(Object.keys(schemas))('every type of %s has a form, with a control for each key', (kind) => {
  for (const shape of alternativesOf(shapeOf(schemas[kind]))) {
    const keys = Object.keys(shape.properties).filter((key) => key !== 'kind' && key !== 'type');
    const html = render({ ...shape, required: ['kind', 'type', ...keys] }, blankOf(shape));
    for (const key of keys) expect(html).toContain(`>${labelOf(key, shape.properties[key])}</`);
  }
});

test('an app’s form shows its objects, lists, records and unions, with each error beside its field', () => {
  const operation = { name: 'hourly', window: { size: '1h' }, fields: { revenue: 'SUM(nett)', ones: 1 } };
  const ingress = { topic: 'sales', tyme: 'at', egresses: [{ dataset: 'stored' }] };
  const app = { name: 'shop', ingress, contexts: [{ name: 'all', operations: [operation] }] };
  const issues = [{ path: 'contexts[0].operations[0].fields.revenue', message: 'Did you mean net?' }];
  const html = render(shapeOf(schemas.app), app, issues);

  for (const value of ['sales', 'stored', 'hourly', '1h', 'revenue', '1']) expect(html).toContain(`value="${value}"`);
  expect(html).toContain('aria-label="Remove tyme"');
  const [, id] = /aria-describedby="([^"]+)" aria-invalid="true"[^>]*value="SUM\(nett\)"/.exec(html);
  expect(html.split(`id="${id}"`)[1].split('</div>')[0]).toContain('Did you mean net?');
});

test('a change of alternative keeps the keys that still fit', () => {
  const timeseries = alternativesOf(shapeOf(tileSchema)).find(({ title }) => title === 'Time series');
  const breakdown = { type: 'breakdown', title: 'A', measure: 'COUNT(*)', by: 'x', range: 'all' };
  expect(convert(breakdown, timeseries)).toEqual({ type: 'timeseries', title: 'A', measure: 'COUNT(*)' });
});

test('pickers write back what they read, and leave the rest as formulas', () => {
  for (const text of ['COUNT(*)', 'SUM(`Unit Price`)', 'COUNT(DISTINCT order.id)'])
    expect(writeMeasure(readMeasure(text))).toBe(text);
  for (const text of ['SUM(a) FILTER (WHERE b)', 'SUM(a * b)', 'COUNT(a)', 'SUM('])
    expect(readMeasure(text)).toBeUndefined();

  const rules = "`end` = 'O''Neil' AND n >= -2.5 AND paid <> true AND note IS NOT NULL";
  expect(writeRules(readRules(rules))).toBe(rules);
  for (const text of ['a = 1 OR b = 2', 'a = b', 'NOT (a = 1)', 'a =']) expect(readRules(text)).toBeUndefined();
});
