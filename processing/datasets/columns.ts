/** Texts as UTF-8, one after another. */
export interface PackedTexts {
  bytes: Uint8Array;
  /** By row; -1 for a gap. */
  lengths: Int32Array;
}

const FIRST_SIZE = 16;

/** Numbers by row, with NaN in the gaps. */
export class NumberColumn {
  private values = new Float64Array(FIRST_SIZE).fill(NaN);

  set(row: number, value: number): void {
    if (row >= this.values.length) this.grow(2 * row);
    this.values[row] = value;
  }

  finish(count: number): Float64Array {
    if (count > this.values.length) this.grow(count);
    return this.values.subarray(0, count);
  }

  private grow(size: number): void {
    const { values } = this;
    this.values = new Float64Array(size).fill(NaN, values.length);
    this.values.set(values);
  }
}

export class TextColumn {
  /** In bytes, of what has been packed. */
  size = 0;
  private readonly packed: Buffer[] = [];
  private readonly lengths = new NumberColumn();
  private rows: number[] = [];
  private texts: string[] = [];

  set(row: number, text: string): void {
    this.rows.push(row);
    this.texts.push(text);
  }

  /** Lets go of the strings. Encoding many at once is far quicker than one by one. */
  pack(): void {
    const { rows } = this;
    let { texts } = this;
    if (texts.length === 0) return;
    const joined = texts.join('');
    let bytes = Buffer.from(joined);
    const isAscii = bytes.length === joined.length;
    // Halves of a surrogate pair at the ends of two texts would otherwise join up.
    if (!isAscii) bytes = Buffer.from((texts = texts.map((text) => text.toWellFormed())).join(''));
    for (let index = 0; index < texts.length; index++)
      this.lengths.set(rows[index], isAscii ? texts[index].length : Buffer.byteLength(texts[index]));
    this.packed.push(bytes);
    this.size += bytes.length;
    [this.rows, this.texts] = [[], []];
  }

  finish(count: number): PackedTexts {
    const given = this.lengths.finish(count);
    const lengths = new Int32Array(count);
    for (let row = 0; row < count; row++) lengths[row] = Number.isNaN(given[row]) ? -1 : given[row];
    return { bytes: Buffer.concat(this.packed), lengths };
  }
}

export function unpackTexts({ bytes, lengths }: PackedTexts): (string | undefined)[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const whole = buffer.toString();
  const cut =
    whole.length === bytes.length
      ? (from: number, to: number) => whole.slice(from, to)
      : (from: number, to: number) => buffer.toString('utf8', from, to);
  let end = 0;
  return Array.from(lengths, (length) => (length < 0 ? undefined : cut(end, (end += length))));
}
