import duckdb, { type Vector } from '@duckdb/node-bindings';
import type { PackedTexts } from '../columns';

// Fills DuckDB's vectors in their documented layouts, a whole column at a time. A call for each value costs ten times as much.

export const VECTOR_ROWS = duckdb.vector_size();

/** Copies a column's next rows into a vector that has been reset. */
export type Filler = (vector: Vector, from: number, count: number) => void;

const validity = new Uint8Array(VECTOR_ROWS / 8);

function markGaps(vector: Vector, count: number, isGap: (row: number) => boolean): void {
  let hasGaps = false;
  validity.fill(0xff);
  for (let row = 0; row < count; row++) {
    if (!isGap(row)) continue;
    validity[row >> 3] &= ~(1 << (row & 7));
    hasGaps = true;
  }
  if (!hasGaps) return;
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, validity.buffer, 0, validity.length);
}

export const fillWithNulls: Filler = (vector, _, count) => markGaps(vector, count, () => true);

export function numberFiller(values: Float64Array): Filler {
  return (vector, from, count) => {
    duckdb.copy_data_to_vector(vector, 0, values.buffer as ArrayBuffer, values.byteOffset + from * 8, count * 8);
    markGaps(vector, count, (row) => Number.isNaN(values[from + row]));
  };
}

/** A `duckdb_string_t` is a length, then either the text itself, or its first four bytes and a pointer. */
const [STRING_BYTES, INLINE_BYTES] = [16, 12];
const strings = new Uint8Array(VECTOR_ROWS * STRING_BYTES);
const stringWords = new Uint32Array(strings.buffer);

export function textFiller({ bytes, lengths }: PackedTexts): Filler {
  let position = 0;
  return (vector, from, count) => {
    const first = position;
    let size = 0;
    for (let row = 0; row < count; row++) size += Math.max(0, lengths[from + row]);
    if (first + size > bytes.length) throw new Error('A column’s lengths run past its text.');

    // DuckDB copies all the text into the vector's own heap, as if it were one value. The rows then point into that copy.
    duckdb.vector_assign_string_element_len(vector, 0, bytes.subarray(first, first + size));
    const whole = duckdb.vector_get_data(vector, STRING_BYTES);
    const [stored, , low, high] = new Uint32Array(Uint8Array.from(whole).buffer);
    if (stored !== size) throw new Error('DuckDB did not take a column’s text.');

    strings.fill(0, 0, count * STRING_BYTES);
    for (let row = 0; row < count; row++) {
      const length = lengths[from + row];
      if (length <= 0) continue;
      const isInline = length <= INLINE_BYTES;
      stringWords[row * 4] = length;
      for (let index = 0; index < (isInline ? length : 4); index++)
        strings[row * STRING_BYTES + 4 + index] = bytes[position + index];
      if (!isInline) {
        const address = low + position - first;
        stringWords[row * 4 + 2] = address;
        stringWords[row * 4 + 3] = high + Math.floor(address / 2 ** 32);
      }
      position += length;
    }
    duckdb.copy_data_to_vector(vector, 0, strings.buffer, 0, count * STRING_BYTES);
    markGaps(vector, count, (row) => lengths[from + row] < 0);
  };
}
