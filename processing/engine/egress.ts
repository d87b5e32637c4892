import type { EgressProgram } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import type { Fields } from '@/lib/records/value';

/** What an egress makes of a record: what to send, or the name of the count for dropping it. */
export function passThrough({ selector, transform, drops }: EgressProgram, scope: Scope): Fields[] | string {
  if (selector && !selector(scope)) return drops.selector;
  if (!transform) return [scope.record];
  const records = transform({ ...scope, record: { ...scope.record } });
  return records.length > 0 ? records : drops.unnest;
}
