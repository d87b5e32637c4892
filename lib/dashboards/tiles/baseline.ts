import { localTime } from '@/lib/dashboards/format';
import type { Scope } from '@/lib/dashboards/tiles/scope';
import { type Baseline, baselineOf, bucketOf, lengthOf, type StepBack, timeOf } from '@/lib/dashboards/window';
import type { Query } from '@/lib/query/schema';

export interface NamedBaseline extends Baseline {
  /** The records reach back to its start. If not, it would compare a period with a part of one. */
  covered: boolean;
}

/** The page's choice of comparison comes before the tile's own. */
export function baselineFor(own: StepBack | 'none', scope: Scope): NamedBaseline | undefined {
  const { range, begins, now, timeZone } = scope;
  const compare = scope.compare === 'default' ? own : scope.compare;
  if (!range || compare === 'none') return undefined;
  const baseline = baselineOf(range, compare, now, timeZone);
  // Allows a bucket's grace, since the first record seldom comes at the stroke of midnight.
  const covered = begins !== undefined && begins <= timeOf(baseline.from, now, timeZone) + lengthOf(bucketOf(range));
  return { ...baseline, label: nameOf(baseline, scope), covered };
}

export function during({ from, to }: Baseline, query: Query): Query {
  return { ...query, from, to };
}

function nameOf({ label, shift, to }: Baseline, { range, now, timeZone }: Scope): string {
  if (range === 'week' || range === 'month') return `${label} by this time`;
  if (range !== 'today') return label;
  const end = localTime(timeOf(to, now, timeZone), timeZone);
  return `${shift === '7d' ? end.toFormat("'last' ccc") : label} by ${end.toFormat('HH:mm')}`;
}
