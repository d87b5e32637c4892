import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withText, withValue } from '@/app/(shell)/_editor/snapshot';
import { leavesOf, valueAt, withValueAt } from '@/app/_forms/shape';
import { schemas } from '@/lib/definitions/kinds';
import { loadDefinitions } from '@/lib/definitions/load';
import { shapeOf } from '@/lib/definitions/shape-of';

const examples = readdirSync('examples', { recursive: true })
  .filter((file) => /\.ya?ml$/.test(file))
  .flatMap((file) => loadDefinitions(readFileSync(`examples/${file}`, 'utf8')))
  .map(({ definition, source }) => ({ ...definition, definition, source }));

const opened = (text) => withText({ value: {} }, text);
const comments = (text) => text.match(/(?<=^| )# .*/gm) ?? [];
const countLeaves = (value) =>
  typeof value === 'object' ? Object.values(value ?? {}).reduce((sum, inner) => sum + countLeaves(inner), 0) : 1;

describe.each(examples)('the example $kind $name', ({ kind, definition, source }) => {
  const start = opened(source);
  const leaves = leavesOf(shapeOf(schemas[kind]), start.value);

  test('goes from form to YAML to form unchanged, with its own text or without', () => {
    expect(withValue(start, structuredClone(start.value)).text).toBe(source);
    const { text } = withValue(opened(''), start.value);
    expect(JSON.stringify(opened(text).value)).toBe(JSON.stringify(start.value));
    expect(loadDefinitions(text)[0].definition).toEqual(definition);
    // The form knows every value, but for the names of secrets.
    if (kind !== 'connection') expect(leaves).toHaveLength(countLeaves(start.value));
  });

  test('keeps every comment through an edit of a value, and its very text when the value is typed again', () => {
    const step = Math.ceil(leaves.length / 12);
    for (const { place } of leaves.filter((_, index) => index % step === 0)) {
      const edited = withValue(start, withValueAt(start.value, place, 'a: #b'));
      expect(valueAt(opened(edited.text).value, place)).toBe('a: #b');
      expect(comments(edited.text)).toEqual(comments(source));
      expect(withValue(edited, start.value).text).toBe(source);
    }
  });
});

test('text that cannot be read leaves the form’s value as it was', () => {
  for (const text of ['name: [', '- a', '', 'a: 1\n---\nb: 2'])
    expect(withText(opened('name: a'), text)).toEqual({ text, value: { name: 'a' }, isReadable: false });
});
