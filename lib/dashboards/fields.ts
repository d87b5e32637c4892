import { keyword, unquote } from '@/lib/expressions/tokens';
import type { Json } from '@/lib/query/schema';

/** A field's key in a row, whether or not the definition put it in quotes. */
export function nameOfField(text: string): string {
  return /^(`.*`|".*")$/.test(text) ? unquote(text) : text;
}

export function quoteField(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** For definitions that people will read: quoted only where it must be. */
export function fieldText(name: string): string {
  const isBare = (part: string): boolean => /^[A-Za-z_]\w*$/.test(part) && !Object.hasOwn(keyword, part.toUpperCase());
  return name.split('.').every(isBare) ? name : quoteField(name);
}

/** A value as an expression that means nothing but that value. */
export function literalText(value: Json): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return `'${(typeof value === 'string' ? value : JSON.stringify(value)).replaceAll("'", "''")}'`;
}

/** Fields that nobody groups, filters or measures by. */
export function isBookkeeping(name: string): boolean {
  return ['_id', '_version', '_time', '_overflow'].includes(name);
}
