import { isMap, isNode, isSeq, type Node } from 'yaml';
import type { Place } from './app';

/** The node at a place, and where it starts; for a place that is missing, where its nearest parent starts. */
export function locate(root: Node, place: Place): { node: unknown; offset: number } {
  let node: unknown = root;
  let offset = root.range![0];
  for (const step of place) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair ? pair.key : node;
    if (isNode(start)) offset = start.range![0];
  }
  return { node, offset };
}
