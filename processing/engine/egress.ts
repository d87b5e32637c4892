import type { EgressProgram, Envelope } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import type { Fields } from '@/lib/records/value';

/** Symbols, so that they travel with a record and are no fields of it. */
const ENVELOPE = Symbol('envelope');
const UNFINISHED = Symbol('unfinished');

export interface Unfinished {
  egress: EgressProgram;
  scope: Scope;
}

/**
 * What an egress makes of a record: what to send, or the name of the count for dropping it. One that is to be enriched
 * gets no further than the selector, and `enrichOutputs` does the rest.
 */
export function passThrough(egress: EgressProgram, scope: Scope): Fields[] | string {
  if (egress.selector && !egress.selector(scope)) return egress.drops.selector;
  if (egress.enrich.length === 0) return finishRecord(egress, scope);
  return [unfinishedRecord({ egress, scope })];
}

export function unfinishedRecord({ egress, scope }: Unfinished): Fields {
  const unfinished: Unfinished = { egress, scope: { ...scope, record: { ...scope.record } } };
  return { ...scope.record, [UNFINISHED]: unfinished };
}

export function finishRecord({ transform, envelope, drops }: EgressProgram, scope: Scope): Fields[] | string {
  const records = transform ? transform({ ...scope, record: { ...scope.record } }) : [scope.record];
  if (records.length === 0) return drops.unnest;
  return envelope ? records.map((record) => ({ ...record, [ENVELOPE]: envelope(scope) })) : records;
}

export const unfinishedOf = (record: Fields & { [UNFINISHED]?: Unfinished }): Unfinished | undefined =>
  record[UNFINISHED];

export function envelopeOf(record: Fields & { [ENVELOPE]?: Envelope }): Envelope {
  return record[ENVELOPE] ?? { key: record._id as string };
}
