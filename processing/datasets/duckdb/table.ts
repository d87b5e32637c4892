import type { FieldType } from '@/lib/link';
import type { Field } from '@/lib/query/plan-types';
import type { Generation } from '../dataset-store';
import { FIELD_TYPES } from '../row-block';

/** A generation's table. Its SQL names are made from numbers, so no user's text is ever part of a statement. */
export interface Table extends Generation {
  number: number;
  published: boolean;
  /** Field names. A field's columns are named after its place here. */
  names: string[];
  /** In the table's order, after `written`. */
  columns: { field: number; type: FieldType }[];
}

export const tableName = ({ number }: Table): string => `dataset_${number}`;
export const columnName = (field: number, type: FieldType): string => `${type}_${field}`;

/** Times and booleans are doubles too: they pack as small, and cross to JavaScript with no conversion. */
export const sqlType = (type: FieldType): string => (type === 'text' || type === 'list' ? 'VARCHAR' : 'DOUBLE');

export function fieldsOf({ names, columns }: Table): Field[] {
  const present = new Set(columns.map(({ field, type }) => columnName(field, type)));
  return names.map((name, field) => ({
    name,
    types: FIELD_TYPES.filter((type) => present.has(columnName(field, type))),
  }));
}
