import { expect, test } from 'vitest';
import { formatOfContentType } from '@/processing/files/content-type';

test.each([
  ['application/json', { format: 'json' }],
  ['application/cloudevents+json; charset=UTF-8', { format: 'json', encoding: 'UTF-8' }],
  ['Application/X-NDJSON', { format: 'jsonl' }],
  ['text/csv; header=present; delimiter=";"', { format: 'csv', delimiter: ';' }],
  [
    'text/csv;delimiter=tab;decimal=comma;header-line=3;ragged=true;last-row=skip',
    { format: 'csv', delimiter: '\t', decimal: ',', headerLine: 3, ragged: true, lastRow: 'skip' },
  ],
])('%s', (type, options) => {
  expect(formatOfContentType(type)).toEqual(options);
});

test.each([
  ['', 415, 'no Content-Type'],
  ['nonsense', 415, 'Send application/json'],
  ['application/x-www-form-urlencoded', 415, "-H 'Content-Type: application/json'"],
  ['text/csv; decimal=dot', 400, 'point or comma'],
  ['text/csv; header-line=0', 400, 'from 1'],
])('%j is refused with the fix', (type, status, fix) => {
  expect(() => formatOfContentType(type)).toThrow(
    expect.objectContaining({ details: expect.objectContaining({ status, detail: expect.stringContaining(fix) }) }),
  );
});
