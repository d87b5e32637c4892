export type Value = null | boolean | number | string | Date | Value[] | Fields;

/** An event or a summary. */
export interface Fields {
  [name: string]: Value;
}

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** A plain assignment to `__proto__` would change the object's prototype. */
export function setField(fields: Fields, name: string, value: Value): void {
  if (name !== '__proto__') fields[name] = value;
  else Object.defineProperty(fields, name, { value, enumerable: true, writable: true, configurable: true });
}

/** How a value reads as text, which is also how keys and distinct values are compared. */
export function textOf(value: NonNullable<Value>): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object') return String(value);
  return value instanceof Date ? value.toISOString() : JSON.stringify(value);
}

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+(?:[eE][+-]?\d+)?|[eE][+-]\d+)?$/;

/** The number that a text plainly spells. Codes (`007`, `12E3`) and whole numbers past 2^53 spell none. */
export function spelledNumber(text: string): number | undefined {
  if (text.charCodeAt(0) > 57 || !NUMBER.test(text)) return undefined;
  const number = Number(text);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}
