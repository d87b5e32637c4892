import { Document, isMap, isScalar, isSeq, visit } from 'yaml';

/** Comments by the path of the key that each stands above, such as `ingress.time`. The empty path is the top. */
export type Comments = Record<string, string | false | undefined>;

const SHORT_LENGTH_MAX = 100;

/** As a person would write it: a short thing on one line, and a word of why above each that needs one. */
export function toYaml(definition: object, comments: Comments = {}): string {
  const document = new Document(JSON.parse(JSON.stringify(definition)));
  visit(document, {
    Collection(key, node, path) {
      const isPlain = node.items.every((item) => isScalar(item));
      const isListed = typeof key === 'number' && !path.some((above) => isMap(above) && above.has('ingress'));
      const isFormat = isMap(node) && node.has('currency');
      node.flow = (isPlain || isListed || isFormat) && JSON.stringify(node).length <= SHORT_LENGTH_MAX;
    },
  });
  for (const [path, text] of Object.entries(comments)) {
    if (!text) continue;
    const steps = path.split('.');
    const parent = path === '' ? document.contents : document.getIn(steps.slice(0, -1));
    const pair = isMap(parent) && parent.items.find(({ key }) => path === '' || String(key) === steps.at(-1));
    const node = pair ? pair.key : isSeq(parent) && parent.items[Number(steps.at(-1))];
    if (isScalar(node) || isMap(node)) node.commentBefore = text.replace(/^/gm, ' ');
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: true });
}
