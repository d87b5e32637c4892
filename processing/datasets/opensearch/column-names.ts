import type { FieldType } from '@/lib/link';

/** Beside the types: the whole of a text that is too long for a keyword, and the mark of a field seen only as null. */
export type ColumnKind = FieldType | 'long' | 'null';

/** Each row's `writtenOrder`. */
export const WRITTEN = '~written';
/** When the row was removed. Such a document holds nothing else. */
export const REMOVED = '~removed';

/** OpenSearch makes an object of each part of a dotted name, and nests 20 deep at most. */
const PARTS_MAX = 10;

const AWKWARD = /[%~@.*?"\\,:\p{Cc}\p{Cs}]|^\s|\s$/gu;

/** OpenSearch refuses some names that start with `_`, and its Dashboards hide the rest, so those start with `@`. */
function encodePart(part: string): string {
  return part
    .replace(AWKWARD, (character) => {
      const code = character.charCodeAt(0).toString(16).toUpperCase();
      return code.length > 2 ? `%u${code.padStart(4, '0')}` : `%${code.padStart(2, '0')}`;
    })
    .replace(/^_/, '@');
}

/** The name that a reader would expect, if OpenSearch can take it. One column of a field may have it. */
export function plainName(field: string): string | undefined {
  const parts = field.split('.');
  return parts.length > PARTS_MAX || parts.includes('') ? undefined : parts.map(encodePart).join('.');
}

/** A name that can clash with no other. */
export function spareName(field: string, kind: ColumnKind): string {
  return `${encodePart(field)}~${kind}`;
}

/** A plain name has no kind: the mapping's type gives that. */
export function decodeName(column: string): { field: string; kind?: ColumnKind } {
  const [encoded, kind] = column.split('~');
  const field = encoded
    .replaceAll('@', '_')
    .replace(/%u(....)|%(..)/g, (_, wide?: string, narrow?: string) =>
      String.fromCharCode(parseInt(wide ?? narrow!, 16)),
    );
  return { field, kind: kind as ColumnKind | undefined };
}
