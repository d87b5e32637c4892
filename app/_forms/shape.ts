import { capitalised, phraseOf } from '@/lib/dashboards/words';

/** Marks a property whose value has a picker: `.meta({ role: 'field' })`. */
export type Role = 'dataset' | 'field' | 'measure' | 'condition' | 'markdown' | 'timeZone';

/** The part of JSON Schema that zod writes for a definition, which is all that a form needs. */
export interface Shape {
  type?: string | string[];
  title?: string;
  description?: string;
  role?: Role;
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

/** A union's alternatives, with those of inner unions. Any other shape is its only one. */
export function alternativesOf(shape: Shape): Shape[] {
  if (Array.isArray(shape.type)) return shape.type.map((type) => ({ ...shape, type }));
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternativesOf) ?? [shape];
}

/** Whether it can be typed into one box. */
export function isPlain(shape: Shape): boolean {
  return alternativesOf(shape).every(({ type }) => type !== 'object' && type !== 'array');
}

export function fits(shape: Shape, value: unknown): boolean {
  if (shape.enum) return shape.enum.includes(value);
  if ('const' in shape) return shape.const === value;
  if (shape.type === 'array') return Array.isArray(value);
  if (shape.type !== 'object') return typeof value === (shape.type === 'integer' ? 'number' : shape.type);
  if (!isKeyed(value)) return false;
  const tags = Object.entries(shape.properties ?? {}).filter(([, inner]) => 'const' in inner);
  if (tags.length > 0) return tags.every(([key, inner]) => value[key] === inner.const);
  return !shape.properties || Object.keys(value).every((key) => Object.hasOwn(shape.properties!, key));
}

/** What a new value starts as. Whatever is required is then asked for beside its field. */
export function blankOf(shape: Shape): unknown {
  const [first] = alternativesOf(shape);
  if ('const' in first) return first.const;
  if (first.enum) return first.enum[0];
  if (first.type === 'array') return Array.from({ length: first.minItems ?? 0 }, () => blankOf(first.items ?? {}));
  if (first.type === 'boolean') return false;
  if (first.type === 'number' || first.type === 'integer') return Math.max(first.minimum ?? 0, 0);
  if (first.type !== 'object') return '';
  const needed = Object.entries(first.properties ?? {}).filter(
    ([key, inner]) => first.required?.includes(key) && ('const' in inner || inner.enum || !isPlain(inner)),
  );
  return Object.fromEntries(needed.map(([key, inner]) => [key, blankOf(inner)]));
}

/** The value in another alternative's shape, keeping the keys that suit both. */
export function convert(value: unknown, shape: Shape): unknown {
  if (shape.type === 'array' && shape.items && suits(shape.items, value)) return [value];
  if (Array.isArray(value) && fits(shape, value[0])) return value[0];
  const blank = blankOf(shape);
  if (!isKeyed(value) || !isKeyed(blank)) return blank;
  const kept = Object.entries(value).filter(
    ([key, inner]) => shape.properties && Object.hasOwn(shape.properties, key) && suits(shape.properties[key], inner),
  );
  return { ...blank, ...Object.fromEntries(kept) };
}

function suits(shape: Shape, value: unknown): boolean {
  return alternativesOf(shape).some((alternative) => fits(alternative, value));
}

/** A copy with the key set, or without it. The others keep their order. */
export function withKey(value: Keyed, key: string, inner: unknown): Keyed {
  return Object.fromEntries(Object.entries({ ...value, [key]: inner }).filter(([, each]) => each !== undefined));
}

/** `timeZone` as "Time zone". */
export function wordsOf(key: string): string {
  return capitalised(phraseOf(key));
}

export function labelOf(key: string, shape: Shape): string {
  return shape.title ?? wordsOf(key);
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
