import type { Penalty, SparseRows } from './least-squares';

/** Columns of a regression that belong together, such as one for each hour of the day. */
export interface Term {
  size: number;
  /** Gives a period's entries, by rising column. */
  fill(period: number, put: (column: number, value: number) => void): void;
  /** How hard each coefficient is pulled toward zero, in periods of evidence. */
  ridge: number;
  /** How hard each is pulled toward the one before it. */
  smooth?: number;
  /** Part of the week's shape, which a holiday changes. */
  isWeekly?: boolean;
  /** The known input that it stands for. */
  input?: string;
}

export interface Design extends SparseRows {
  size: number;
  terms: (Term & { first: number })[];
}

export function designOf(parts: Term[], periods: number): Design {
  let size = 0;
  const terms = parts.map((term) => ({ ...term, first: (size += term.size) - term.size }));
  const starts = new Int32Array(periods + 1);
  let columns = new Int32Array(periods * 16 + size);
  let values = new Float64Array(columns.length);
  let [count, first] = [0, 0];
  const put = (column: number, value: number): void => {
    if (value === 0) return;
    columns[count] = first + column;
    values[count++] = value;
  };
  for (let period = 0; period < periods; period++) {
    if (count + size > columns.length) {
      const before = { columns, values };
      (columns = new Int32Array(2 * columns.length)).set(before.columns);
      (values = new Float64Array(columns.length)).set(before.values);
    }
    for (const term of terms) {
      first = term.first;
      term.fill(period, put);
    }
    starts[period + 1] = count;
  }
  return { size, terms, starts, columns, values };
}

/**
 * `ease` gives the share of its penalty that an input's coefficient, or its step from the one before, should bear.
 * Without it a rare, strong effect would be shrunk, its periods would then look like outliers, and it would be lost.
 */
export function penaltiesOf(
  { terms }: Design,
  weight: number,
  ease: (column: number, before?: number) => number,
): Penalty[] {
  const penalties: Penalty[] = [];
  for (const { first, size, ridge, smooth, input } of terms) {
    const hold = input === undefined ? () => 1 : ease;
    for (let column = first; column < first + size; column++) {
      penalties.push([column, column, weight * ridge * hold(column)]);
      if (!smooth || column === first) continue;
      const before = column - 1;
      const pull = weight * smooth * hold(column, before);
      penalties.push([before, before, pull], [before, column, -pull], [column, column, pull]);
    }
  }
  return penalties;
}

/** Shares a position between the two columns around it, which makes a piecewise-linear curve. */
export function putBetween(position: number, put: (column: number, value: number) => void, weight = 1): void {
  const below = Math.floor(position);
  put(below, weight * (1 - (position - below)));
  put(below + 1, weight * (position - below));
}
