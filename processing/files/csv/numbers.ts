import type { DecimalMark } from '@/processing/files/options';

export interface Spelling {
  /** The number as JSON text, with the digits that were written. */
  json: string;
  /** `exponent` is the kind with no mark or sign, such as `12E3`, which part numbers also have. */
  style: 'whole' | 'decimal' | 'exponent' | 'grouped';
}

const patternFor = (mark: string, groupMarks: string): RegExp =>
  new RegExp(
    `^(?<sign>[-+−]?)(?<whole>0|[1-9]\\d*|[1-9]\\d{0,2}(?<group>[${groupMarks}'’ \u00a0\u202f])(?:\\d{2,3}\\k<group>)*\\d{3})?` +
      `(?:[${mark}](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d+)?$`,
  );

const PATTERNS = { '.': patternFor('.', ','), ',': patternFor(',', '.') };

/** The number that a cell spells with this decimal mark, unless reading it as one would lose something. */
export function spellingOf(cell: string, mark: DecimalMark): Spelling | undefined {
  const parts: Partial<Record<string, string>> | undefined = PATTERNS[mark].exec(cell)?.groups;
  if (!parts || (parts.whole ?? parts.fraction) === undefined) return undefined;
  const { sign, whole = '0', group, fraction, exponent = '' } = parts;
  const digits = group ? whole.replaceAll(group, '') : whole;
  // Only commas group by two, as in India's 12,34,567.
  if (
    group &&
    group !== ',' &&
    whole
      .split(group)
      .slice(1)
      .some((part) => part.length < 3)
  )
    return undefined;
  const isPhoneNumber = sign === '+' && !fraction && !exponent && digits.length > 6;
  if (isPhoneNumber || !Number.isSafeInteger(Number(digits))) return undefined;

  const json = `${sign && sign !== '+' ? '-' : ''}${digits}${fraction ? `.${fraction}` : ''}${exponent}`;
  if (!Number.isFinite(Number(json))) return undefined;
  if (group) return { json, style: 'grouped' };
  if (fraction || /[-+]/.test(exponent)) return { json, style: 'decimal' };
  return { json, style: exponent ? 'exponent' : 'whole' };
}

const ROUNDABOUT = /^\(.*\d\)$|\d-$|[０-９]/;

/** The plain form of a number that accounts write as `(12)` or `12-`, or that was typed in full-width digits. */
export function plainForm(cell: string): string {
  return ROUNDABOUT.test(cell) ? cell.normalize('NFKC').replace(/^\((.*)\)$|^(.*)-$/, '-$1$2') : cell;
}
