import { finite } from '@/lib/expressions/convert';
import type { StaticType } from '@/lib/expressions/compiled';
import { findAll, shareOf, type Expr, type ExprOf } from '@/lib/expressions/tree';
import type { Value } from '@/lib/records/value';
import { isOnCalendar } from '@/lib/time/parse';
import { isPresent, testOf } from './conditions';
import { ALWAYS, type Aggregate, type Field, type Numeric, type Subject, type Test } from './plan-types';
import { and, has, not } from './row-tests';
import { column, holdsTimes, subjectFor, type Rows } from './rows';

export interface Measure {
  type: StaticType;
  /** Gives its value from a group's aggregates. */
  read(results: Value[]): Value;
  /** The aggregate that orders groups just as the measure does, if there is one. */
  ordersLike?: number;
}

const NUMERIC_OPS = {
  SUM: 'sum',
  AVG: 'avg',
  VAR_POP: 'varPop',
  VAR_SAMP: 'varSamp',
  STDDEV_POP: 'varPop',
  STDDEV_SAMP: 'varSamp',
} as const;

const dateOf = (value: Value): Value => (typeof value === 'number' && isOnCalendar(value) ? new Date(value) : null);

/** Collects the few plain aggregates that a store must work out for a query's measures. */
export class Measures {
  readonly aggregates: Aggregate[] = [];
  /** By field: the counts of its values that a numeric measure cannot use. */
  readonly leftOut = new Map<string, number[]>();
  private readonly positions = new Map<string, number>();

  constructor(private readonly rows: Rows) {}

  add(expr: ExprOf<'aggregate'>): Measure {
    const { rows } = this;
    const { name, args } = expr;
    const [subject] = args;
    const filter = expr.filter ? testOf(rows, expr.filter) : ALWAYS;
    switch (name) {
      case 'COUNT':
        return this.plain({ op: 'count', filter: and(filter, isPresent(rows, subject)) });
      case 'COUNT_DISTINCT':
        return this.plain({ op: 'distinct', of: this.subjectOf(subject), filter });
      case 'MIN':
      case 'MAX':
        return this.extreme(subject, name === 'MAX', filter);
      case 'FIRST':
      case 'LAST': {
        const of = this.subjectOf(subject);
        const position = this.position({
          op: 'pick',
          of,
          by: this.eventTime(),
          greatest: name === 'LAST',
          filter: and(filter, isPresent(rows, subject)),
        });
        const isTime = 'numeric' in of && rows.measured(subject).isTime;
        return { type: 'any', read: (results) => (isTime ? dateOf(results[position]) : results[position]) };
      }
      case 'DURATION': {
        const [started, ended] = args.map((mark) =>
          this.position({ op: 'min', of: this.eventTime(), filter: and(filter, testOf(rows, mark)) }),
        );
        const read: Measure['read'] = ({ [started]: from, [ended]: to }) =>
          from === null || to === null ? null : Number(to) - Number(from);
        return { type: 'number', read };
      }
      default: {
        const { numeric, isTime } = rows.measured(subject);
        this.countLeftOut(subject, filter);
        const measure = this.plain(
          name === 'MEDIAN' || name === 'PERCENTILE'
            ? { op: 'percentile', of: numeric, share: shareOf(expr), filter }
            : { op: NUMERIC_OPS[name], of: numeric, filter },
          isTime && !/SUM|_/.test(name),
        );
        if (!name.startsWith('STDDEV')) return measure;
        return { ...measure, read: (results) => finite(Math.sqrt((measure.read(results) as number | null) ?? NaN)) };
      }
    }
  }

  /** What each aggregate is in a period with no records. */
  empty(): Value[] {
    return this.aggregates.map(({ op }) => (op === 'count' || op === 'distinct' || op === 'sum' ? 0 : null));
  }

  private position(aggregate: Aggregate): number {
    const key = JSON.stringify(aggregate);
    if (!this.positions.has(key)) this.positions.set(key, this.aggregates.push(aggregate) - 1);
    return this.positions.get(key)!;
  }

  private plain(aggregate: Aggregate, isTime = false): Measure {
    const position = this.position(aggregate);
    return {
      type: isTime ? 'time' : 'number',
      ordersLike: position,
      read: (results) => (isTime ? dateOf(results[position]) : results[position]),
    };
  }

  private eventTime(): Numeric {
    return column({ name: '_time', types: ['time'] }, 'time');
  }

  private subjectOf(expr: Expr): Subject {
    return expr.type === 'field' ? subjectFor(this.rows.field(expr)) : { numeric: this.rows.measured(expr).numeric };
  }

  /** Among mixed values numbers count first, then times, then text, as they do in apps. */
  private extreme(subject: Expr, greatest: boolean, filter: Test): Measure {
    const op = greatest ? 'max' : 'min';
    const field: Field | undefined = subject.type === 'field' ? this.rows.field(subject) : undefined;
    if (!field || /^(number|time|)$/.test(field.types.join())) {
      const { numeric, isTime } = this.rows.measured(subject);
      this.countLeftOut(subject, filter);
      return this.plain({ op, of: numeric, filter }, isTime);
    }
    const candidates = [this.position({ op: 'textExtreme', field, greatest, filter: and(filter, has(field)) })];
    if (field.types.includes('time')) {
      candidates.unshift(
        this.position({
          op: 'pick',
          of: { field },
          by: column(field, 'time'),
          greatest,
          filter: and(filter, has(field, 'time')),
        }),
      );
    }
    if (field.types.includes('number')) {
      candidates.unshift(this.position({ op, of: column(field, 'number'), filter }));
      this.countLeftOut(subject, filter);
    }
    return {
      type: 'any',
      read: (results) => candidates.map((position) => results[position]).find((value) => value !== null) ?? null,
    };
  }

  private countLeftOut(subject: Expr, filter: Test): void {
    for (const field of findAll(subject, 'field').map((expr) => this.rows.field(expr))) {
      if (field.types.length === 0 || /^(number|time)$/.test(field.types.join())) continue;
      const position = this.position({
        op: 'count',
        filter: and(filter, has(field), not(has(field, holdsTimes(field) ? 'time' : 'number'))),
      });
      this.leftOut.set(field.name, [...(this.leftOut.get(field.name) ?? []), position]);
    }
  }
}
