/** Says what a value stands for, which chooses its control and shows what depends on what: `.meta({ role: 'field' })`. */
export type Role =
  | 'topic'
  | 'connection'
  | 'dataset'
  | 'dashboard'
  | 'forecast'
  | 'briefing'
  | 'field'
  | 'expression'
  | 'template'
  | 'secret'
  | 'multiline'
  | 'measure'
  | 'condition'
  | 'markdown'
  | 'timeZone';

/** The part of JSON Schema that zod writes for a definition, which is all that a form needs. */
export interface Shape {
  type?: string | string[];
  title?: string;
  description?: string;
  role?: Role;
  /** For a connection: the types that suit. */
  types?: string[];
  /** For a template: it is likely to have several lines. */
  multiline?: boolean;
  /** For a dataset or a topic: the definition fills it, and does not read it. */
  writes?: boolean;
  /** For an object: the keys of which it has just one. */
  exactlyOne?: string[];
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  /** What to call the values of an enum. */
  labels?: Record<string, string>;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: Shape | boolean;
  items?: Shape;
  minItems?: number;
  maxItems?: number;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

export type Keyed = Record<string, unknown>;

export const isKeyed = (value: unknown): value is Keyed =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** For reading a half-written definition, in which whatever has the wrong shape counts as empty. */
export const asKeyed = (value: unknown): Keyed => (isKeyed(value) ? value : {});
export const asListed = (value: unknown): Keyed[] => (Array.isArray(value) ? value.map(asKeyed) : []);

/** A union's alternatives, with those of inner unions. Any other shape is its only one, and so is a secret. */
export function alternativesOf(shape: Shape): Shape[] {
  if (shape.role === 'secret') return [shape];
  if (Array.isArray(shape.type)) return shape.type.map((type) => ({ ...shape, type }));
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternativesOf) ?? [shape];
}

/** The keys that tell one alternative from another. */
export function tagsOf({ properties = {}, required = [] }: Shape): [string, Shape][] {
  const needed = Object.entries(properties).filter(([key]) => required.includes(key));
  const fixed = needed.filter(([, inner]) => 'const' in inner);
  return fixed.length > 0 ? fixed : needed.filter(([, inner]) => inner.enum).slice(0, 1);
}

export function fits(shape: Shape, value: unknown): boolean {
  if (shape.role === 'secret') return shape.anyOf!.some((way) => fits(way, value));
  if (shape.enum) return shape.enum.includes(value);
  if ('const' in shape) return shape.const === value;
  if (shape.type === 'array') return Array.isArray(value);
  if (shape.type !== 'object') return typeof value === (shape.type === 'integer' ? 'number' : shape.type);
  if (!isKeyed(value)) return false;
  const tags = tagsOf(shape);
  if (tags.length > 0) return tags.every(([key, inner]) => fits(inner, value[key]));
  return !shape.properties || Object.keys(value).every((key) => Object.hasOwn(shape.properties!, key));
}

/** As issues name a place: `tiles[2].target`. */
export function pathTo(parent: string, step: string | number): string {
  return typeof step === 'number' ? `${parent}[${step}]` : parent ? `${parent}.${step}` : step;
}

export function isWithin(path: string | undefined, parent: string): boolean {
  return path === parent || [`${parent}.`, `${parent}[`].some((start) => path?.startsWith(start));
}

export function pathOf(place: (string | number)[]): string {
  return place.reduce<string>(pathTo, '');
}

/** A plain value, with the role that its schema gives it. */
export interface Leaf {
  place: (string | number)[];
  value: string;
  shape: Shape;
}

/** Every plain value that the shape knows. A list's role is that of its items, and a union's that of its alternatives. */
export function leavesOf(shape: Shape, value: unknown, place: Leaf['place'] = []): Leaf[] {
  if (value === undefined || value === null || shape.role === 'secret') return [];
  const alternatives = alternativesOf(shape);
  const chosen = alternatives.find((each) => fits(each, value)) ?? alternatives[0];
  const marks = { role: chosen.role ?? shape.role, writes: chosen.writes ?? shape.writes };
  if (Array.isArray(value))
    return value.flatMap((item, index) => leavesOf({ ...marks, ...chosen.items }, item, [...place, index]));
  if (!isKeyed(value)) return [{ place, value: String(value), shape: { ...chosen, ...marks } }];
  return Object.entries(value).flatMap(([key, inner]) => {
    const known = chosen.properties?.[key] ?? chosen.additionalProperties;
    return typeof known === 'object' ? leavesOf(known, inner, [...place, key]) : [];
  });
}

export function valueAt(value: unknown, place: Leaf['place']): unknown {
  return place.reduce((outer, step) => (outer as Keyed | undefined)?.[step], value);
}

/** Said of a key that is left out. A form holds it back until there has been a chance to fill it in. */
export const MISSING = 'This is required.';
