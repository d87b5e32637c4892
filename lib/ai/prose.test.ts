import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitTemplate } from '@/lib/expressions/template';
import { checkText } from './check/check';
import { holesOf } from './holes';
import { proseOf } from './prose';
import { questionOf } from './question';

/** `values` are those of the holes, in order. */
function write(prompt, values, fields = {}) {
  const site = { timeZone: 'Europe/Paris', summary: { fields, keyNames: ['city'] } };
  const filled = splitTemplate(prompt).map((part, at) => (at % 2 ? String(values[(at - 1) / 2] ?? '') : part));
  const question = questionOf(filled, holesOf(prompt, site), site, {});
  const text = proseOf(question);
  expect(checkText(text, question).faults, text).toEqual([]);
  return text;
}

test('figures are told by their aggregates, their names and the units beside them', () => {
  const fields = { meanTemp: 'ROUND(AVG(main.temp), 1)', peak: 'MAX(wind)', parcels: 'COUNT(*)' };
  expect(
    write(
      '{{ city }} {{ _time }}: {{ temp_min }} to {{ maxTemp }} °C, {{ meanTemp }}, {{ ROUND(tempStdDev, 1) }}, {{ avgHumidity }}%, {{ peak }} m/s, {{ parcels }}, {{ waitMs }}, {{ sky }}, {{ rain }}',
      ['Lyon', '2024-01-05T08:00:00.000Z', -2.5, 4, 0.75, 1.9, 81, 12, 1200, 95_000, 'light snow', null],
      fields,
    ),
  ).toBe(
    'Lyon, 5 Jan 2024, 09:00: Temperature ranged from -2.5 °C to 4 °C, and averaged 0.75 °C. Its standard deviation, or usual distance from that average, was 1.9 °C. ' +
      'Humidity averaged 81%. Wind peaked at 12 m/s. There were 1,200 parcels, wait was 1m 35s and sky was “light snow”. There was no value for rain.',
  );
  expect(write('{{ open }} {{ close }} {{ low }} {{ high }}', [5, 5, 5, 5])).toBe('The price opened and closed at 5.');
  expect(write('{{ open }} {{ closed }}', [5, 2], { open: 'COUNT(*)', closed: 'COUNT(*)' })).toBe(
    'Open was 5 and closed was 2.',
  );
  expect(write('Say hello.', [])).toBe('There are no figures to report.');
});

test('what the rules write passes the check', () => {
  const figure = fc.oneof(
    fc.integer({ min: -50, max: 50 }),
    fc.integer({ min: 0, max: 1e12 }).map((n) => n / 1000),
  );
  fc.assert(
    fc.property(fc.array(figure, { minLength: 7, maxLength: 7 }), ([open, close, other, mean, sd, volume, change]) => {
      const [low, high] = [Math.min(open, close, other), Math.max(open, close, other)];
      const prompt = '{{ open }} {{ close }} {{ low }} {{ high }} {{ mean }} {{ sd }} {{ volume }} {{ volumeChange }}';
      write(prompt, [open, close, low, high, mean, Math.abs(sd), volume, change]);
    }),
  );
});
