import type { EgressProgram, Envelope } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import type { Fields } from '@/lib/records/value';

/** A symbol, so that it travels with a record and is no field of it. */
const ENVELOPE = Symbol('envelope');

/** What an egress makes of a record: what to send, or the name of the count for dropping it. */
export function passThrough({ selector, transform, envelope, drops }: EgressProgram, scope: Scope): Fields[] | string {
  if (selector && !selector(scope)) return drops.selector;
  const records = transform ? transform({ ...scope, record: { ...scope.record } }) : [scope.record];
  if (records.length === 0) return drops.unnest;
  return envelope ? records.map((record) => ({ ...record, [ENVELOPE]: envelope(scope) })) : records;
}

export function envelopeOf(record: Fields & { [ENVELOPE]?: Envelope }): Envelope {
  return record[ENVELOPE] ?? { key: record._id as string };
}
