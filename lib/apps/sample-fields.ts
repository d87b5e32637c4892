import { forEachLeaf } from '@/lib/records/flatten';
import { type Fields, isFields, spelledNumber, textOf, type Value } from '@/lib/records/value';

/** What a few events show of one field. */
export interface SampleField {
  name: string;
  /** `any`: nothing is known of it, so any name inside it may exist. */
  type: 'number' | 'text' | 'time' | 'boolean' | 'list' | 'any';
  /** Some of its values, in the order in which they first came. */
  values: string[];
  /** How many events have it, and with how many different values. */
  count: number;
  distinct: number;
  /** For a list: the fields that unnesting it gives. */
  elements?: SampleField[];
}

/** Enough for the steps of a process. */
const VALUES_KEPT = 40;
const VALUE_LENGTH_MAX = 80;

export const unknownField = (name: string, type: SampleField['type'] = 'any'): SampleField => ({
  name,
  type,
  values: [],
  count: 0,
  distinct: 0,
});

function typeOf(value: Value): SampleField['type'] {
  if (Array.isArray(value)) return 'list';
  if (value instanceof Date || (typeof value === 'string' && /^\d{4}-\d\d-\d\d([T ]\d\d:|$)/.test(value)))
    return 'time';
  if (typeof value === 'string') return spelledNumber(value) === undefined ? 'text' : 'number';
  return typeof value === 'number' ? 'number' : 'boolean';
}

export function sampleFieldsOf(events: Fields[], prefix = ''): SampleField[] {
  const seen = new Map<string, NonNullable<Value>[]>();
  for (const event of events) {
    forEachLeaf(
      event,
      (name, value) => {
        if (!seen.has(name)) seen.set(name, []);
        if (value !== null) seen.get(name)!.push(value);
      },
      prefix,
    );
  }
  return [...seen].map(([name, all]) => {
    const types = [...new Set(all.map(typeOf))];
    if (types.includes('list')) {
      const inside = sampleFieldsOf(all.flat().filter(isFields), name);
      return { ...unknownField(name, 'list'), elements: inside.length > 0 ? inside : [unknownField(name)] };
    }
    const different = [...new Set(all.map(textOf))];
    return {
      name,
      type: types.length > 1 ? 'text' : (types.at(0) ?? 'any'),
      values: different.filter(({ length }) => length <= VALUE_LENGTH_MAX).slice(0, VALUES_KEPT),
      count: all.length,
      distinct: different.length,
    };
  });
}
