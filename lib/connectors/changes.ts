// The shape of a change to a row, whether we captured it or Debezium did.

export type Change = 'snapshot' | 'insert' | 'update' | 'delete' | 'truncate';

/** A column that has one of our names gets one more underscore. */
export const fieldOfColumn = (name: string): string => name.replace(/^_+(?:change|table|committed|tooLarge)$/, '_$&');

/** Whether a decimal, written out in full, comes back from a double with all its digits. If not, it is kept as text. */
export function fitsDouble(decimal: string): boolean {
  if (!/^-?\d+(?:\.\d+)?$/.test(decimal)) return false;
  if (decimal.length <= 15) return true;
  const number = Math.abs(Number(decimal));
  const digitsOf = (text: string): string => text.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');
  return number <= Number.MAX_SAFE_INTEGER && digitsOf(String(number)) === digitsOf(decimal);
}
