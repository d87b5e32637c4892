import { limits } from '@/lib/limits';
import type { FieldType } from '@/lib/link';
import { OVERFLOW } from '@/lib/query/plan-types';
import { forEachLeaf } from '@/lib/records/flatten';
import { spelledNumber, type Fields, type Value } from '@/lib/records/value';
import { parseTime } from '@/lib/time/parse';
import type { Zone } from '@/lib/time/zone';

/** One field's values by row, in a column for each type. A gap is NaN or undefined, and no number is -0. Lists are JSON text. */
export interface Columns {
  number?: Float64Array;
  time?: Float64Array;
  boolean?: Float64Array;
  text?: (string | undefined)[];
  list?: (string | undefined)[];
}

export const FIELD_TYPES = ['text', 'list', 'number', 'time', 'boolean'] as const satisfies FieldType[];

/** No stored time is further than this from 1970, in milliseconds. */
export const TIME_MAX = 1e15;

/** One step's change to a dataset: the ids to remove, then flattened rows to add. */
export interface RowBlock {
  removed: string[];
  count: number;
  fields: Map<string, Columns>;
}

/** `known` holds the dataset's field names, and gains the new ones for which there is room. */
export function toRowBlock(removed: string[], records: Fields[], zone: Zone, known: Set<string>): RowBlock {
  const count = records.length;
  const open = new Map<string, Columns & { lastRow: number }>();
  const numbers = (): Float64Array => new Float64Array(count).fill(NaN);
  const texts = (): (string | undefined)[] => new Array<string | undefined>(count).fill(undefined);
  let row = 0;
  let overflow: Fields[] = [];

  function put(name: string, value: Value): void {
    let columns = open.get(name);
    if (!columns && hasRoom(name, known)) {
      known.add(name);
      open.set(
        name,
        (columns = {
          lastRow: -1,
          number: undefined,
          time: undefined,
          boolean: undefined,
          text: undefined,
          list: undefined,
        }),
      );
    }
    if (value === null) return;
    if (!columns) return void overflow.push({ name, value });
    // `a: {b}` and a flat `a.b` have one name. The second is kept under a longer one.
    if (columns.lastRow === row) return put(`${name}_`, value);
    columns.lastRow = row;

    if (typeof value === 'number') (columns.number ??= numbers())[row] = value + 0;
    else if (typeof value === 'string') {
      (columns.text ??= texts())[row] = name === '_id' ? storedId(value) : value.toWellFormed();
      if (value.charCodeAt(0) > 57) return;
      const number = spelledNumber(value);
      const time = number === undefined ? parseTime(value, zone) : undefined;
      if (number !== undefined) (columns.number ??= numbers())[row] = number + 0;
      if (time !== undefined) (columns.time ??= numbers())[row] = time;
    } else if (typeof value === 'boolean') (columns.boolean ??= numbers())[row] = Number(value);
    else if (value instanceof Date) (columns.time ??= numbers())[row] = value.getTime();
    else (columns.list ??= texts())[row] = JSON.stringify(value);
  }

  for (; row < count; row++) {
    forEachLeaf(records[row], put);
    if (overflow.length === 0) continue;
    put(OVERFLOW, overflow);
    overflow = [];
  }
  return { removed: removed.map(storedId), count, fields: open };
}

const ALWAYS_ROOM = new Set(['_id', '_time', OVERFLOW]);

function hasRoom(name: string, known: Set<string>): boolean {
  if (known.has(name) || ALWAYS_ROOM.has(name)) return true;
  return known.size < limits.datasetFieldsMax && name.length <= limits.fieldNameLengthMax;
}

/** UTF-8 cannot hold half a surrogate pair. In other text it becomes U+FFFD, but that could make two ids one. */
function storedId(id: string): string {
  return id.isWellFormed() ? id : JSON.stringify(id);
}

export function typesOf(columns: Columns): FieldType[] {
  return FIELD_TYPES.filter((type) => columns[type] !== undefined);
}

/** The value that a type's column stands for. */
export function valueOf(type: FieldType, stored: string | number): Value {
  if (type === 'time') return new Date(stored);
  if (type === 'list') return JSON.parse(stored as string) as Value;
  return type === 'boolean' ? stored === 1 : stored;
}

/** Rises with each row that a writer writes. It settles ties in time by arrival. */
export function writtenOrder(sequence: number, row: number): number {
  return sequence * 2 ** 21 + row;
}
