import type { Segment } from './types';

const percent = new Intl.NumberFormat('en', { style: 'percent' });

/** Such as "region North, channel web". */
export function nameOfSegment({ segment }: Pick<Segment, 'segment'>): string {
  return Object.entries(segment)
    .map(([field, value]) =>
      value === null ? `no ${field}` : `${field} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
    )
    .join(', ');
}

/** Such as "region North accounts for 82% of the gap". */
export function describeSegment({ segment, share, split }: Segment): string {
  const part = `${nameOfSegment({ segment })} accounts for ${share >= 0.995 ? 'all' : percent.format(share)} of the gap`;
  if (!split) return part;
  if (split.rate >= split.mix) return `${part}: its own rate changed`;
  return `${part}: it made up ${percent.format(split.weight)} of the whole, not the usual ${percent.format(split.expectedWeight)}`;
}
