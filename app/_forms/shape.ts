import { capitalised, phraseOf } from '@/lib/dashboards/words';
import { alternativesOf, fits, isKeyed, type Keyed, type Shape } from '@/lib/definitions/shape';

export * from '@/lib/definitions/shape';

/** Whether it can be typed into one box. */
export function isPlain(shape: Shape): boolean {
  return alternativesOf(shape).every(({ type, role }) => type !== 'object' && type !== 'array' && role !== 'secret');
}

/** What a new value starts as. Whatever is required is then asked for beside its field. */
export function blankOf(shape: Shape): unknown {
  const [first] = alternativesOf(shape);
  if (first.role === 'secret') return { secret: '' };
  if ('const' in first) return first.const;
  if (first.enum) return first.enum[0];
  if (first.type === 'array') return Array.from({ length: first.minItems ?? 0 }, () => blankOf(first.items ?? {}));
  if (first.type === 'boolean') return false;
  if (first.type === 'number' || first.type === 'integer') return Math.max(first.minimum ?? 0, 0);
  if (first.type !== 'object') return '';
  const needed = Object.entries(first.properties ?? {}).filter(
    ([key, inner]) =>
      key === first.exactlyOne?.[0] ||
      (first.required?.includes(key) && inner.role !== 'secret' && ('const' in inner || inner.enum || !isPlain(inner))),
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

/** As `withKey`, but a new key goes where the schema has it, so that the YAML reads in the order of the form. */
export function withProperty(shape: Shape, value: Keyed, key: string, inner: unknown): Keyed {
  if (inner === undefined || Object.hasOwn(value, key)) return withKey(value, key, inner);
  const order = Object.keys(shape.properties ?? {});
  const entries = Object.entries(value);
  const after = entries.findLastIndex(([other]) => order.indexOf(other) < order.indexOf(key));
  return Object.fromEntries(entries.toSpliced(after + 1, 0, [key, inner]));
}

/** A copy with the value at a place set or, for undefined, taken out. */
export function withValueAt(value: unknown, [step, ...rest]: (string | number)[], inner: unknown): unknown {
  if (step === undefined) return inner;
  if (typeof step === 'string') {
    const outer = isKeyed(value) ? value : {};
    return withKey(outer, step, withValueAt(outer[step], rest, inner));
  }
  const list: unknown[] = Array.isArray(value) ? value : [];
  const next = withValueAt(list[step], rest, inner);
  return next === undefined ? list.toSpliced(step, 1) : list.toSpliced(step, 1, next);
}

/** `timeZone` as "Time zone", and `tokenUrl` as "Token URL". */
export function wordsOf(key: string): string {
  return capitalised(
    phraseOf(key).replace(/\b(url|tls|sasl|api|ca|http|json|csv|aws)\b/g, (word) => word.toUpperCase()),
  );
}

export function labelOf(key: string, shape: Shape): string {
  return shape.title ?? wordsOf(key);
}
