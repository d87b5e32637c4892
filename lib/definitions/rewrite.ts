import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, isScalar, isSeq, parse, parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';

type Keyed = Record<string, unknown>;

const isKeyed = (value: unknown): value is Keyed =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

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
    if (isDeepStrictEqual(readSource(source), value)) return source;
    const document: Document = parseDocument(source, { merge: true, stringKeys: true });
    document.contents = revise(document, document.contents, value) as Document['contents'];
    const text = print(document);
    if (isDeepStrictEqual(readSource(text), value)) return text;
  } catch {
    // An alias whose anchor has moved or gone.
  }
  // Block scalars lose the spaces of a text that has nothing else.
  return new Document(value, { aliasDuplicateObjects: false }).toString({ lineWidth: 0, blockQuote: false });
}

function revise(document: Document, node: unknown, value: unknown): unknown {
  if (isNode(node) && isDeepStrictEqual(node.toJS(document), value)) return node;
  if (isMap(node) && isKeyed(value)) return reviseMap(document, node, value);
  if (isSeq(node) && Array.isArray(value)) return reviseList(document, node, value);
  const fresh = document.createNode(value, { aliasDuplicateObjects: false });
  return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
}

function reviseMap(document: Document, map: YAMLMap, value: Keyed): YAMLMap {
  const keyOf = ({ key }: { key: unknown }): string => String(isScalar(key) ? String(key.value) : key);
  const pairs = new Map(map.items.map((pair) => [keyOf(pair), pair]));
  // In the value's order, which matters where each field sees the one before.
  map.items = Object.entries(value).map(([key, inner]) => {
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
  list.items = values.map((value, index) => revise(document, paired.get(index), value));
  return list;
}

/** The share of keys that agree, or 0 if it is too small for one to be an edit of the other. */
function likeness(old: unknown, value: unknown): number {
  if (!isKeyed(old) || !isKeyed(value)) return Number(isDeepStrictEqual(old, value));
  const keys = new Set([...Object.keys(old), ...Object.keys(value)]);
  const same = [...keys].filter((key) => isDeepStrictEqual(old[key], value[key])).length;
  return same * 2 >= Math.min(Object.keys(old).length, Object.keys(value).length) ? same / keys.size : 0;
}
