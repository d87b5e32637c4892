/** Rows that are mostly zeros: row `r` has the entries from `starts[r]` to `starts[r + 1]`, by rising column. */
export interface SparseRows {
  starts: Int32Array;
  columns: Int32Array;
  values: Float64Array;
}

/** Added to the upper triangle of XᵀWX. */
export type Penalty = [row: number, column: number, amount: number];

export function dot({ starts, columns, values }: SparseRows, row: number, coefficients: Float64Array): number {
  let total = 0;
  for (let entry = starts[row]; entry < starts[row + 1]; entry++) total += values[entry] * coefficients[columns[entry]];
  return total;
}

/** Shared by all solutions, since a fresh one each time keeps the garbage collector busy. */
let scratch = new Float64Array();

/** Weighted least squares with penalties. Rows can be added after a solution, so a backtest reads each row once. */
export class LeastSquares {
  /** The upper triangle of XᵀWX by rows, each followed by its entry of XᵀWy. */
  private readonly sums: Float64Array;

  constructor(private readonly size: number) {
    this.sums = new Float64Array(size * (size + 1));
  }

  add({ starts, columns, values }: SparseRows, row: number, target: number, weight: number): void {
    const { sums, size } = this;
    const end = starts[row + 1];
    for (let a = starts[row]; a < end; a++) {
      const line = columns[a] * (size + 1);
      const weighted = weight * values[a];
      for (let b = a; b < end; b++) sums[line + columns[b]] += weighted * values[b];
      sums[line + size] += weighted * target;
    }
  }

  /** Every column needs some penalty, or there may be no one solution. */
  solve(penalties: Penalty[]): Float64Array {
    const { size } = this;
    const width = size + 1;
    if (scratch.length < this.sums.length) scratch = new Float64Array(this.sums.length);
    const work = scratch;
    work.set(this.sums);
    for (const [row, column, amount] of penalties) work[row * width + column] += amount;

    // Elimination skips zeros, so columns that rarely meet cost little when they come first.
    const [filled, entries] = [new Int32Array(width), new Float64Array(width)];
    for (let pivot = 0; pivot < size; pivot++) {
      const line = pivot * width;
      let count = 0;
      for (let column = pivot + 1; column < width; column++) {
        entries[count] = work[line + column];
        if (entries[count] !== 0) filled[count++] = column;
      }
      for (let a = 0; a < count && filled[a] < size; a++) {
        const factor = entries[a] / work[line + pivot];
        const target = filled[a] * width;
        for (let b = a; b < count; b++) work[target + filled[b]] -= factor * entries[b];
      }
    }
    const solution = new Float64Array(size);
    for (let row = size - 1; row >= 0; row--) {
      let rest = work[row * width + size];
      for (let column = row + 1; column < size; column++) rest -= work[row * width + column] * solution[column];
      solution[row] = rest / work[row * width + row];
    }
    return solution;
  }
}
