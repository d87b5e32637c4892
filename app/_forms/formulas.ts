import { fieldText, literalText } from '@/lib/dashboards/fields';
import { parseExpression } from '@/lib/expressions/parse';
import { type Expr, ExpressionError } from '@/lib/expressions/tree';

export const AGGREGATES = {
  COUNT: 'Number of records',
  SUM: 'Sum of',
  AVG: 'Average of',
  MEDIAN: 'Median of',
  MIN: 'Lowest',
  MAX: 'Highest',
  COUNT_DISTINCT: 'Number of different',
  LAST: 'Latest',
};

/** A measure that two drop-downs can show. */
export interface SimpleMeasure {
  aggregate: keyof typeof AGGREGATES;
  field?: string;
}

export const OPERATORS = {
  '=': 'is',
  '<>': 'is not',
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
  'IS NULL': 'is empty',
  'IS NOT NULL': 'is not empty',
};

/** One row of a condition whose rows must all hold. */
export interface Rule {
  field: string;
  operator: keyof typeof OPERATORS;
  value: string | number | boolean;
}

export const takesValue = ({ operator }: Rule): boolean => !operator.startsWith('IS');

function parse(text: string): Expr | undefined {
  try {
    return parseExpression(text);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
}

export function readMeasure(text: string): SimpleMeasure | undefined {
  const expr = parse(text);
  if (expr?.type !== 'aggregate' || expr.filter || !Object.hasOwn(AGGREGATES, expr.name)) return undefined;
  const [of] = expr.args;
  if (expr.name === 'COUNT') return of.type === 'literal' ? { aggregate: 'COUNT' } : undefined;
  return of.type === 'field' ? { aggregate: expr.name as SimpleMeasure['aggregate'], field: of.name } : undefined;
}

export function writeMeasure({ aggregate, field = '' }: SimpleMeasure): string {
  if (aggregate === 'COUNT') return 'COUNT(*)';
  return aggregate === 'COUNT_DISTINCT' ? `COUNT(DISTINCT ${fieldText(field)})` : `${aggregate}(${fieldText(field)})`;
}

/** Undefined if rows cannot say it. */
export function readRules(text: string): Rule[] | undefined {
  if (text.trim() === '') return [];
  const expr = parse(text);
  const rules = expr && conjuncts(expr).map(ruleOf);
  return rules?.every((rule) => rule !== undefined) ? rules : undefined;
}

function conjuncts(expr: Expr): Expr[] {
  return expr.type === 'call' && expr.name === 'AND' ? expr.args.flatMap(conjuncts) : [expr];
}

function ruleOf(expr: Expr): Rule | undefined {
  if (expr.type !== 'call') return undefined;
  const [subject, other] = expr.args;
  if (expr.name === 'NOT') {
    const inner = ruleOf(subject);
    return inner?.operator === 'IS NULL' ? { ...inner, operator: 'IS NOT NULL' } : undefined;
  }
  if (subject?.type !== 'field' || !Object.hasOwn(OPERATORS, expr.name)) return undefined;
  const rule = { field: subject.name, operator: expr.name as Rule['operator'], value: '' };
  if (!takesValue(rule)) return rule;
  return other.type === 'literal' && other.value !== null ? { ...rule, value: other.value } : undefined;
}

export function writeRules(rules: Rule[]): string {
  return rules
    .map((rule) =>
      [fieldText(rule.field), rule.operator, ...(takesValue(rule) ? [literalText(rule.value)] : [])].join(' '),
    )
    .join(' AND ');
}
