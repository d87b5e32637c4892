import type { App } from '@/lib/definitions/app';
import { parseExpression } from '@/lib/expressions/parse';
import { childrenOf, type Expr } from '@/lib/expressions/tree';

/** Their result is one of their arguments, or its hash. A count or a sum that equals a person's id is not that person. */
const CARRIES = /^(HASH|COALESCE|NULLIF|CASE|IF|CAST .*|TRIM|LOWER|UPPER|FIRST|LAST|MIN|MAX)$/;

const CHANGE_PREFIXES = ['before.', 'after.', 'payload.before.', 'payload.after.'];

function sourcesIn(expr: Expr): string[] {
  if (expr.type === 'field') return [expr.path.filter((step) => typeof step === 'string').join('.')];
  if (expr.type === 'summary') return [expr.field];
  if (expr.type === 'literal' || !CARRIES.test(expr.name)) return [];
  if (expr.type === 'aggregate') return sourcesIn(expr.args[0]);
  return childrenOf(expr).flatMap(sourcesIn);
}

/** Whether the expression can give the value of one of these fields. */
export function carries(expression: unknown, fields: string[]): boolean {
  return typeof expression === 'string' && sourcesIn(parseExpression(expression)).some((name) => fields.includes(name));
}

/** Every field that a part of a definition works out, with its expression. */
function workedOutIn(part: unknown): [name: string, expression: unknown][] {
  if (typeof part !== 'object' || part === null) return [];
  return Object.entries(part).flatMap(([key, inner]: [string, unknown]) => {
    if (key === 'key' && typeof inner === 'string') return [['_key', inner]];
    const isNamed = ['set', 'key', 'fields'].includes(key) && typeof inner === 'object' && !Array.isArray(inner);
    if (key === 'enrich') return [];
    return isNamed ? Object.entries(inner ?? {}) : workedOutIn(inner);
  });
}

/** The field, and all that the apps copy or hash it into. */
export function fieldsMadeFrom(field: string, apps: App[]): string[] {
  const workedOut = apps.flatMap(({ ingress, contexts }) => workedOutIn([ingress, contexts]));
  const fields = [field];
  for (let known = 0; known < fields.length;) {
    known = fields.length;
    for (const [name, expression] of workedOut)
      if (!fields.includes(name) && carries(expression, fields)) fields.push(name);
  }
  const prefixes = apps.some(({ ingress }) => ingress.unwrap) ? CHANGE_PREFIXES : [];
  return [...fields, ...prefixes.map((prefix) => prefix + field)];
}
