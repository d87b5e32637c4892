import duckdb, { type Vector } from '@duckdb/node-bindings';
import type { PackedTexts } from '../columns';

// Fills DuckDB's vectors in their documented layouts, a whole column at a time. A call for each value costs ten times as much.

export const VECTOR_ROWS = duckdb.vector_size();

/** Copies a column's next rows into a vector that has been reset. */
export type Filler = (vector: Vector, from: number, count: number) => void;

const validity = new Uint8Array(VECTOR_ROWS / 8);

/** A gap is NaN among numbers, and negative among lengths. */
function markGaps(vector: Vector, values: Float64Array | Int32Array): void {
  const gap = values instanceof Int32Array ? -1 : NaN;
  if (!values.includes(gap)) return;
  validity.fill(0xff);
  for (let row = 0; row < values.length; row++)
    if (Object.is(values[row], gap)) validity[row >> 3] &= ~(1 << (row & 7));
  setValidity(vector);
}

function setValidity(vector: Vector): void {
  duckdb.vector_ensure_validity_writable(vector);
  duckdb.copy_data_to_vector_validity(vector, 0, validity.buffer, 0, validity.length);
}

export const fillWithNulls: Filler = (vector) => {
  validity.fill(0);
  setValidity(vector);
};

export function numberFiller(values: Float64Array): Filler {
  return (vector, from, count) => {
    duckdb.copy_data_to_vector(vector, 0, values.buffer as ArrayBuffer, values.byteOffset + from * 8, count * 8);
    markGaps(vector, values.subarray(from, from + count));
  };
}

/** A `duckdb_string_t` is a length, then either the text itself, or its first four bytes and a pointer. */
const [STRING_BYTES, INLINE_BYTES] = [16, 12];
const strings = new Uint8Array(VECTOR_ROWS * STRING_BYTES);
const stringWords = new Uint32Array(strings.buffer);

export function textFiller({ bytes, lengths }: PackedTexts): Filler {
  let position = 0;
  return (vector, from, count) => {
    const own = lengths.subarray(from, from + count);
    let size = 0;
    for (let row = 0; row < count; row++) if (own[row] > 0) size += own[row];
    const text = bytes.subarray(position, (position += size));
    if (text.length !== size) throw new Error('A column’s lengths run past its text.');

    // DuckDB copies all the text into the vector's own heap, as if it were one value. The rows then point into that copy.
    duckdb.vector_assign_string_element_len(vector, 0, text);
    const [stored, , low, high] = new Uint32Array(Uint8Array.from(duckdb.vector_get_data(vector, STRING_BYTES)).buffer);
    if (stored !== size) throw new Error('DuckDB did not take a column’s text.');
    describeStrings(text, own, low, high);
    duckdb.copy_data_to_vector(vector, 0, strings.buffer, 0, count * STRING_BYTES);
    markGaps(vector, own);
  };
}

/** `low` and `high` are the halves of the address of DuckDB's copy of `text`. */
function describeStrings(text: Uint8Array, lengths: Int32Array, low: number, high: number): void {
  const [bytes, words] = [strings.fill(0, 0, lengths.length * STRING_BYTES), stringWords];
  for (let row = 0, position = 0; row < lengths.length; row++) {
    const length = lengths[row];
    if (length <= 0) continue;
    words[row * 4] = length;
    const inline = length <= INLINE_BYTES ? length : 4;
    for (let index = 0, at = row * 16 + 4; index < inline; index++) bytes[at + index] = text[position + index];
    if (length > INLINE_BYTES) {
      words[row * 4 + 2] = low + position;
      words[row * 4 + 3] = low + position > 0xffffffff ? high + 1 : high;
    }
    position += length;
  }
}
