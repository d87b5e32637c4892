import { messageOf } from '@/lib/problem';
import type { Path } from '@/lib/records/paths';

/** Operators, `CASE` and `CAST` are calls too, so each back end has one table to fill. `text` is as the user wrote it. */
export type Expr = { text: string } & (
  | { type: 'literal'; value: null | boolean | number | string }
  | { type: 'field'; name: string; path: Path }
  | { type: 'call'; name: string; args: Expr[] }
  | { type: 'aggregate'; name: AggregateName; args: Expr[]; filter?: Expr }
  | { type: 'summary'; field: string }
);

export type ExprOf<Type extends Expr['type']> = Extract<Expr, { type: Type }>;

/** With the number of arguments that each takes. `COUNT(*)` is `COUNT(TRUE)`. */
export const AGGREGATE_ARITY = {
  COUNT: 1,
  COUNT_DISTINCT: 1,
  SUM: 1,
  AVG: 1,
  MIN: 1,
  MAX: 1,
  FIRST: 1,
  LAST: 1,
  STDDEV_POP: 1,
  STDDEV_SAMP: 1,
  VAR_POP: 1,
  VAR_SAMP: 1,
  MEDIAN: 1,
  PERCENTILE: 2,
  DURATION: 2,
} as const;

export type AggregateName = keyof typeof AGGREGATE_ARITY;

/** The expression itself is wrong, whatever the event. */
export class ExpressionError extends Error {}

/** The expression cannot handle this event. */
export class ValueError extends Error {}

export function childrenOf(expr: Expr): Expr[] {
  if (expr.type === 'call') return expr.args;
  if (expr.type === 'aggregate') return expr.filter ? [...expr.args, expr.filter] : expr.args;
  return [];
}

export function findAll<Type extends Expr['type']>(expr: Expr, type: Type): ExprOf<Type>[] {
  const inner = childrenOf(expr).flatMap((child) => findAll(child, type));
  return expr.type === type ? [expr as ExprOf<Type>, ...inner] : inner;
}

/** The share that `MEDIAN` or `PERCENTILE` asks for. */
export function shareOf({ name, args }: ExprOf<'aggregate'>): number {
  if (name === 'MEDIAN') return 0.5;
  const share = args[1].type === 'literal' ? args[1].value : null;
  if (typeof share === 'number' && share >= 0 && share <= 1) return share;
  throw new ExpressionError('PERCENTILE takes a share from 0 to 1, as in PERCENTILE(amount, 0.95).');
}

/** An event is worked on with no I/O, so whatever it makes fail would fail again. It is rejected, and never stalls its app. */
export function reasonOf(error: unknown): string {
  return error instanceof ValueError ? error.message : `This could not be worked out: ${messageOf(error)}`;
}
