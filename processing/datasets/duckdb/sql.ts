import type { DuckDBValue } from '@duckdb/node-api';
import type { LikeRuns } from '@/lib/expressions/like';
import type { FieldType } from '@/lib/link';
import type { Field, Numeric, Test } from '@/lib/query/plan-types';
import type { OffsetChange } from '@/lib/time/zone';
import { columnName, type Table } from './table';

/** A number cannot be anything but a number, and as a literal it lets DuckDB skip blocks of rows. */
export function numberSql(value: number | null): string {
  return value === null ? 'NULL::DOUBLE' : `(${value.toExponential()})`;
}

const TEXT_FORMS: Record<FieldType, (column: string) => string> = {
  text: (column) => column,
  list: (column) => column,
  number: (column) =>
    `CASE WHEN ${column} = trunc(${column}) AND abs(${column}) < 1e18 THEN ${column}::BIGINT::VARCHAR ELSE ${column}::VARCHAR END`,
  time: (column) => `strftime(epoch_ms(${column}::BIGINT), '%Y-%m-%dT%H:%M:%S.%gZ')`,
  boolean: (column) => `(${column} = 1)::VARCHAR`,
};

const likePattern = (runs: LikeRuns): string =>
  runs.map((run) => run.map((character) => character?.replace(/[%_\\]/, '\\$&') ?? '_').join('')).join('%');

/** Writes the parts of a plan that are about one row. Users' text goes only into `parameters`. */
export class RowSql {
  readonly parameters: DuckDBValue[] = [];

  constructor(private readonly table: Table) {}

  column({ name }: Field, type: FieldType): string {
    return columnName(this.table.names.indexOf(name), type);
  }

  text(field: Field): string {
    return `coalesce(${[...field.types.map((type) => TEXT_FORMS[type](this.column(field, type))), 'NULL::VARCHAR'].join(', ')})`;
  }

  numeric(numeric: Numeric): string {
    switch (numeric.op) {
      case 'constant':
        return numberSql(numeric.value);
      case 'column':
        return this.column(numeric.field, numeric.type);
      case '/':
      case '%': {
        const [left, right] = [this.numeric(numeric.left), this.numeric(numeric.right)];
        // nullif repeats its argument, so a chain of them would double the work at each link.
        const isSafe = numeric.right.op === 'constant' && numeric.right.value !== 0;
        return `(${left} ${numeric.op} ${isSafe ? right : `nullif(${right}, 0)`})`;
      }
      case 'floor':
        return `(floor(${this.numeric(numeric.of)}) + 0)`;
      case 'if':
        return `CASE WHEN ${this.test(numeric.test)} THEN ${this.numeric(numeric.then)} ELSE ${this.numeric(numeric.otherwise)} END`;
      case 'offset':
        return offsetSql(this.numeric(numeric.of), numeric.changes);
      case 'months':
        return `date_diff('month', TIMESTAMP '1970-01-01', try(epoch_ms(${this.numeric(numeric.of)}::BIGINT)))::DOUBLE`;
      default:
        return `(${this.numeric(numeric.left)} ${numeric.op} ${this.numeric(numeric.right)})`;
    }
  }

  /** NULL stands for false. */
  test(test: Test): string {
    switch (test.op) {
      case 'and':
      case 'or':
        return test.of.length === 0
          ? String(test.op === 'and')
          : `(${test.of.map((inner) => this.test(inner)).join(` ${test.op} `)})`;
      case 'not':
        return `(${this.test(test.of)} IS NOT TRUE)`;
      case 'has':
        return `(${(test.type ? [test.type] : test.field.types).map((type) => `${this.column(test.field, type)} IS NOT NULL`).join(' OR ')})`;
      case 'compare':
        return `(${this.numeric(test.left)} ${test.comparison} ${this.numeric(test.right)})`;
      case 'textIn':
        return `(${this.column(test.field, 'text')} IN (${test.values.map((value) => this.parameter(value)).join(', ')}))`;
      case 'textCompare':
        return `(${this.text(test.field)} ${test.comparison} ${this.parameter(test.value)})`;
      case 'like':
        return `(${this.text(test.field)} LIKE ${this.parameter(likePattern(test.runs))} ESCAPE '\\')`;
    }
  }

  private parameter(text: string): string {
    return `$${this.parameters.push(text)}`;
  }
}

/** A binary search, so a century of clock changes costs a few comparisons. */
function offsetSql(time: string, changes: OffsetChange[]): string {
  if (changes.length === 1) return numberSql(changes[0].offset);
  const middle = changes.length >> 1;
  const [before, after] = [changes.slice(0, middle), changes.slice(middle)].map((half) => offsetSql(time, half));
  return `CASE WHEN ${time} < ${numberSql(changes[middle].from)} THEN ${before} ELSE ${after} END`;
}
