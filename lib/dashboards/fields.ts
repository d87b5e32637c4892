import { unquote } from '@/lib/expressions/tokens';

/** A field's key in a row, whether or not the definition put it in quotes. */
export function nameOfField(text: string): string {
  return /^(`.*`|".*")$/.test(text) ? unquote(text) : text;
}

export function quoteField(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}
