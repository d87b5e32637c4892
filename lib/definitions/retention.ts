import { parseSpan } from '@/lib/time/units';
import type { Definition } from './kinds';

/** What follows when a retention is set or shortened. */
export const RETENTION_LOSS = {
  topic:
    'Older events are deleted at once, for good. Datasets keep their figures, but the topic’s apps can then no longer be rebuilt without losing that history.',
  dataset: 'Older records are deleted at once, and leave every dashboard. That includes history that you import later.',
};

const msOf = (retention: string | undefined): number => parseSpan(retention ?? '')?.ms ?? Infinity;

export const isShorter = (wanted: string | undefined, stored: string | undefined): boolean =>
  msOf(wanted) < msOf(stored);

/** Says what saving it would delete. Under another name, it is the retention of another topic or dataset. */
export function retentionLoss(definition: Definition, before: Definition | undefined): string | undefined {
  if (definition.kind !== 'topic' && definition.kind !== 'dataset') return undefined;
  const { kind, name, retention } = definition;
  const stored = before?.kind === kind && before.name === name ? before.retention : undefined;
  return isShorter(retention, stored) ? `“${name}” will keep only ${retention}. ${RETENTION_LOSS[kind]}` : undefined;
}
