import { parseDocument } from 'yaml';
import type { Place } from '@/lib/definitions/app';
import { locate } from '@/lib/definitions/locate';
import { readSource, rewriteSource } from '@/lib/definitions/rewrite';
import { isKeyed, type Keyed, pathTo } from '@/lib/definitions/shape';

/** One definition as text and as a form's value, in step. */
export interface Snapshot {
  text: string;
  /** That of the last text that could be read. */
  value: Keyed;
  isReadable: boolean;
  /** The place that the form is changing, and the text before it began to. */
  run?: { path: string; from: string };
}

export function withText({ value: before }: Pick<Snapshot, 'value'>, text: string): Snapshot {
  try {
    const value = readSource(text);
    if (isKeyed(value)) return { text, value, isReadable: true };
  } catch {
    // The check says what is wrong, and on which line.
  }
  return { text, value: before, isReadable: false };
}

/** The smallest place that holds every difference. */
export function changedPath(before: unknown, after: unknown, path = ''): string {
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return path;
  const [old, next] = [before as Keyed, after as Keyed];
  const keys = Object.keys({ ...old, ...next }).filter((key) => JSON.stringify(old[key]) !== JSON.stringify(next[key]));
  return keys.length === 1 ? changedPath(old[keys[0]], next[keys[0]], pathTo(path, keys[0])) : path;
}

/** Typing in one box rewrites the text as it was before the first key, so clearing the box loses no comment. */
export function withValue(snapshot: Snapshot, value: Keyed): Snapshot {
  const path = changedPath(snapshot.value, value);
  const run = snapshot.run?.path === path ? snapshot.run : { path, from: snapshot.text };
  return { text: rewriteSource(run.from, value), value, isReadable: true, run };
}

export function lineOf(text: string, place: Place): number {
  const { contents } = parseDocument(text);
  return text.slice(0, contents ? locate(contents, place).offset : 0).split('\n').length;
}
