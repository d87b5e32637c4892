import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { readMeasure, readRules, writeMeasure, writeRules } from '@/app/_forms/formulas';
import { SchemaForm } from '@/app/_forms/schema-form';
import { alternativesOf, convert } from '@/app/_forms/shape';
import { shapeOf } from '@/app/_forms/shape-of';
import { tileSchema } from '@/lib/dashboards/schema';
import { schemas } from '@/lib/definitions/kinds';

const render = (kind, value, issues = []) =>
  renderToStaticMarkup(
    createElement(SchemaForm, { shape: shapeOf(schemas[kind]), value, onChange() {}, issues, datasets: [] }),
  );

test.each(Object.keys(schemas))('a new %s has a form', (kind) => {
  expect(render(kind, {})).toContain('>Name</label>');
});

test('an app’s form shows its objects, lists, records and unions, with each error beside its field', () => {
  const operation = { name: 'hourly', window: { size: '1h' }, fields: { revenue: 'SUM(nett)', ones: 1 } };
  const app = { name: 'shop', ingress: { topic: 'sales' }, contexts: [{ name: 'all', operations: [operation] }] };
  const html = render('app', app, [{ path: 'contexts[0].operations[0].fields.revenue', message: 'Did you mean net?' }]);

  for (const value of ['sales', 'hourly', '1h', 'revenue', '1']) expect(html).toContain(`value="${value}"`);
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
