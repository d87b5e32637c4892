import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ValueError } from '@/lib/expressions/tree';
import { compileCall } from './http-call';
import { FOR_CHECKING, replyCompiler } from './http-reply';

function compiled(settings) {
  const issues = [];
  const compiler = replyCompiler(FOR_CHECKING, (place, message) => issues.push(`${place.join('.')}: ${message}`));
  const call = compileCall({ method: 'POST', ...settings }, compiler);
  return { issues, call, fill: (record) => call.fill({ record, now: 0 }) };
}

test('any text stays in the place of its hole', () => {
  const { fill, issues } = compiled({
    path: '/a/{{ v }}/z?first={{ v }}',
    query: { q: 'is {{ v }}', n: 3 },
    headers: { 'X-Who': '{{ v }}' },
    body: '{"whole": {{ v }}, "part": "\\"{{ v }}\\"", "end": true}',
  });
  const marks = fc.constantFrom(...'./\\?#&=%;:@"\'{}\r\n\0 é😀a', '%2e', '..');
  expect(issues).toEqual([]);
  fc.assert(
    fc.property(fc.string({ unit: marks, minLength: 1 }), (v) => {
      let call;
      try {
        call = fill({ v });
      } catch (error) {
        expect(error).toBeInstanceOf(ValueError);
        return void expect(v).toMatch(/(^|[/\\])\.\.?($|[/\\;])/);
      }
      const url = new URL(call.path, 'http://here');
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', v, 'z']);
      expect([url.host, ...url.searchParams].flat()).toEqual(['here', 'first', v, 'q', `is ${v}`, 'n', '3']);
      expect(call.headers['X-Who']).toMatch(/^[ -~]*$/);
      expect(decodeURIComponent(call.headers['X-Who'])).toBe(v);
      expect(call.body).toEqual({ whole: v, part: `"${v}"`, end: true });
    }),
    { numRuns: 1000 },
  );
});

test.each(['..', '.', '../admin', 'x/../../y', '..;', '..\\x'])('%s is no path segment', (id) => {
  expect(() => compiled({ path: '/customers/{{ id }}' }).fill({ id })).toThrow('leads out of its place');
});

test('values keep their types, and NULL leaves a parameter out', () => {
  const { fill, call } = compiled({ path: '{{ id }}', query: { a: '{{ a }}' }, body: '[{{ n }}, {{ a }}, {{ o }}]' });
  expect(fill({ id: '\ud83d', n: 1.5, o: { k: [1] } })).toEqual({ path: '%EF%BF%BD', body: [1.5, null, { k: [1] }] });
  expect(call.gap({ record: { id: '' } }, { query: false })).toBe('id');
  expect(call.gap({ record: { id: 1 } }, { query: true })).toBe('a');
});

test.each([
  [{ path: 'https://{{ host }}/x' }, 'path: Write a path under'],
  [{ path: '/a/../b' }, 'path: Write a path under'],
  [{ path: '/a/{{ id' }, 'path: A {{ has no }}'],
  [{ query: { q: '{{ LOWR(x) }}' } }, 'query.q: There is no function LOWR'],
  [{ body: '{city: {{ city }} }' }, 'body: This is not JSON'],
  [{ body: '"\\{{ x }}"' }, 'body: This is not JSON'],
  [{ body: '{}', method: 'GET' }, 'body: A GET has no body'],
])('%j is refused', (settings, issue) => {
  expect(compiled(settings).issues).toEqual([expect.stringContaining(issue)]);
});
