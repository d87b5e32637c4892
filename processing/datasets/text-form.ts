import type { FieldType } from '@/lib/link';
import type { Value } from '@/lib/records/value';

/** Where a field holds several types, a store groups its values by their text, and tells which type to show. */
export function fromTextForm(type: FieldType, text: string): Value {
  if (type === 'text') return text;
  return type === 'time' ? new Date(text) : type === 'number' ? Number(text) : (JSON.parse(text) as Value);
}
