import { splitTemplate } from '@/lib/expressions/template';
import { type Definition, isKind, type Kind, schemas } from './kinds';
import { measureNamesIn } from './named-measures';
import { type Leaf, leavesOf, type Shape, valueAt } from './shape';
import { shapeOf } from './shape-of';

/** A definition that would be left without something. */
export interface Dependent {
  kind: Kind;
  name: string;
  /** Such as `dataset “orders”`. */
  needs: string[];
}

/** Each is a phrase such as `topic “orders”`, which serves as its identity too. */
interface References {
  gives: string[];
  needs: string[];
}

const shapes = new Map<Kind, Shape>();

const thing = (type: string, name: string): string => `${type} “${name}”`;
const measure = (dataset: string, name: string): string => `${thing('measure', name)} of ${thing('dataset', dataset)}`;

function namesIn({ value, shape: { role } }: Leaf): string[] {
  const formulas = role === 'measure' ? [value] : splitTemplate(value).filter((_, position) => position % 2);
  return formulas.flatMap(measureNamesIn);
}

/** A dataset's or a topic's definition only describes one, which is there without it. */
function ownReferences(definition: Definition): References {
  const { kind, name } = definition;
  if (kind === 'topic') return { gives: [], needs: [] };
  if (definition.kind === 'dataset')
    return { gives: Object.keys(definition.measures).map((each) => measure(name, each)), needs: [thing(kind, name)] };
  // What a kind stores by itself is in a dataset named after it, as with `sales.forecast`.
  return { gives: [thing(kind, name), thing('dataset', `${name}.${kind}`)], needs: [] };
}

/** Goes by the roles in the schema, so a new kind needs nothing here. A role may also be the name of a kind. */
function referencesOf(definition: Definition): References {
  const { kind } = definition;
  if (!shapes.has(kind)) shapes.set(kind, shapeOf(schemas[kind]));
  const leaves = leavesOf(shapes.get(kind)!, definition);
  const found = ownReferences(definition);

  /** The key of that name in the nearest object around a place that has one. */
  const around = (place: Leaf['place'], key: string, depth = place.length): unknown =>
    depth < 0 ? undefined : (valueAt(definition, [...place.slice(0, depth), key]) ?? around(place, key, depth - 1));

  for (const leaf of leaves) {
    const { place, value, shape } = leaf;
    const isTarget = place.at(-3) === 'egresses' && (place.at(-1) === 'dataset' || place.at(-1) === 'topic');
    const role = isTarget ? String(place.at(-1)) : shape.role;
    if (role === 'topic' || isKind(role)) {
      // A source's connection is where it reads from, and its topic is always one of ours.
      const holder = place.slice(0, place.lastIndexOf('topic'));
      const cluster = role === 'topic' && kind !== 'source' && valueAt(definition, [...holder, 'connection']);
      const writes = isTarget || shape.writes || (kind === 'source' && role === 'topic');
      found[writes ? 'gives' : 'needs'].push(thing(role, cluster ? `${String(cluster)}/${value}` : value));
    } else if (kind !== 'dataset' && (role === 'measure' || role === 'markdown')) {
      const dataset = String(around(place, 'dataset'));
      found.needs.push(...namesIn(leaf).map((each) => measure(dataset, each)));
    }
  }
  return found;
}

/** The definitions of `after` that need something which one of `before` gave, and which none gives any longer. */
export function dependentsOf(before: Definition[], after: Definition[]): Dependent[] {
  const remaining = after.map((definition) => ({ definition, ...referencesOf(definition) }));
  const lost = new Set(before.flatMap((definition) => referencesOf(definition).gives));
  for (const { gives } of remaining) for (const each of gives) lost.delete(each);
  return remaining
    .map(({ definition: { kind, name }, needs }) => ({
      kind,
      name,
      needs: [...new Set(needs)].filter((each) => lost.has(each)),
    }))
    .filter(({ needs }) => needs.length > 0)
    .map((each) => (each.kind === 'dataset' ? { ...each, needs: ['an app that writes it'] } : each));
}

export function describeDependent({ kind, name, needs }: Dependent): string {
  return `The ${thing(kind, name)} needs ${needs.join(' and ')}.`;
}
