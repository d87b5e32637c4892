import { diffLines } from 'diff';
import { Document, isMap, isNode, isScalar, isSeq, parse, parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';
import { isKeyed, type Keyed } from './shape';

/** The order of keys counts, since each field may see the one before. */
const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

// Folding would break long expressions across lines.
const print = (document: Document): string => document.toString({ lineWidth: 0, singleQuote: null });

/** A definition as it was written, with no defaults filled in. */
export function readSource(source: string): Keyed {
  // Through JSON, so that two aliases of one anchor become two values.
  return JSON.parse(JSON.stringify(parse(source, { merge: true, stringKeys: true }))) as Keyed;
}

/** YAML for `value` that keeps the comments, order and style of `source` for all that is still there. */
export function rewriteSource(source: string, value: Keyed): string {
  try {
    if (isSame(readSource(source), value)) return source;
    const document: Document = parseDocument(source, { merge: true, stringKeys: true });
    const printed = print(document);
    document.contents = revise(document, document.contents, value) as Document['contents'];
    const text = print(document);
    const sound = [withLayoutOf(source, printed, text), text].find((each) => readsAs(each, value));
    if (sound !== undefined) return sound;
  } catch {
    // An alias whose anchor has moved or gone.
  }
  // Block scalars lose the spaces of a text that has nothing else.
  return new Document(value, { aliasDuplicateObjects: false }).toString({ lineWidth: 0, blockQuote: false });
}

function readsAs(text: string, value: Keyed): boolean {
  try {
    return isSame(readSource(text), value);
  } catch {
    return false;
  }
}

/** Printing respaces lines that nobody edited. Each that `text` has as `printed` does is put back as `source` has it. */
function withLayoutOf(source: string, printed: string, text: string): string {
  const linesOf = (part: string): string[] => part.match(/.*\n|.+/g) ?? [];
  // By line of `printed`: the run of lines that begins there, and how it was written.
  const runs = new Map<number, { length: number; written: string }>();
  let line = 0;
  diffLines(source, printed).forEach(({ added, removed, count, value }, index, parts) => {
    const written = added && parts[index - 1]?.removed ? linesOf(parts[index - 1].value) : undefined;
    if (written?.length === count) written.forEach((one, at) => runs.set(line + at, { length: 1, written: one }));
    else if (written) runs.set(line, { length: linesOf(value).length, written: written.join('') });
    if (!removed) line += count;
  });

  let result = '';
  line = 0;
  for (const { added, removed, count, value } of diffLines(printed, text)) {
    const lines = removed ? [] : linesOf(value);
    for (let at = 0; at < lines.length;) {
      const run = added ? undefined : runs.get(line + at);
      const isWhole = run && at + run.length <= count;
      result += isWhole ? run.written : lines[at];
      at += isWhole ? run.length : 1;
    }
    if (!added) line += count;
  }
  return result;
}

function revise(document: Document, node: unknown, value: unknown): unknown {
  if (isNode(node) && isSame(node.toJS(document), value)) return node;
  if (isMap(node) && isKeyed(value)) return reviseMap(document, node, value);
  if (isSeq(node) && Array.isArray(value)) return reviseList(document, node, value);
  const fresh = document.createNode(value, { aliasDuplicateObjects: false });
  return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
}

function reviseMap(document: Document, map: YAMLMap, value: Keyed): YAMLMap {
  const keyOf = ({ key }: { key: unknown }): string => String(isScalar(key) ? String(key.value) : key);
  const pairs = new Map(map.items.map((pair) => [keyOf(pair), pair]));
  // In the value's order, which matters where each field sees the one before.
  map.items = Object.entries(value).map(([key, inner], index, { length }) => {
    const before = length === map.items.length ? map.items[index] : undefined;
    if (!pairs.has(key) && before && isScalar(before.key) && !Object.hasOwn(value, keyOf(before))) {
      // A key that is renamed keeps its comments.
      before.key = Object.assign(document.createNode(key), { commentBefore: before.key.commentBefore });
      pairs.set(key, before);
    }
    const pair = pairs.get(key);
    if (!pair) return document.createPair(key, inner);
    pair.value = revise(document, pair.value, inner);
    return pair;
  });
  return map;
}

/** An item takes its comments along when it moves, so each value is paired with the old item most like it. */
function reviseList(document: Document, list: YAMLSeq, values: unknown[]): YAMLSeq {
  const [first] = list.items;
  if (isNode(first) && list.commentBefore) [first.commentBefore, list.commentBefore] = [list.commentBefore, null];

  const pairings = list.items
    .flatMap((item) => {
      const old: unknown = isNode(item) ? item.toJS(document) : item;
      return values.map((value, index) => ({ item, index, score: likeness(old, value) }));
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const paired = new Map<number, unknown>();
  for (const { item, index } of pairings) {
    if (!paired.has(index) && ![...paired.values()].includes(item)) paired.set(index, item);
  }
  // An item that is like no other, in a list of the same length, was edited where it stands.
  const inPlace = (index: number): unknown =>
    values.length === list.items.length && ![...paired.values()].includes(list.items[index])
      ? list.items[index]
      : undefined;
  list.items = values.map((value, index) => revise(document, paired.get(index) ?? inPlace(index), value));
  return list;
}

/** The share of keys that agree, or 0 if it is too small for one to be an edit of the other. */
function likeness(old: unknown, value: unknown): number {
  if (!isKeyed(old) || !isKeyed(value)) return Number(isSame(old, value));
  const keys = new Set([...Object.keys(old), ...Object.keys(value)]);
  const same = [...keys].filter((key) => isSame(old[key], value[key])).length;
  return same * 2 >= Math.min(Object.keys(old).length, Object.keys(value).length) ? same / keys.size : 0;
}
