import type { TileUpdate } from '@/lib/dashboards/messages';

/** An incident, as a chart shows it. */
export interface Mark {
  /** Left out where it must lead nowhere. */
  id?: string;
  /** Left out on its own page, where it needs no flag. */
  title?: string;
  from: number;
  to: number | null;
  isExpected: boolean;
}

export type MarkedUpdate = TileUpdate & { marks?: Mark[] };

/** The first and last of the buckets that it touches. None if it ended before the first. */
export function bucketsOf({ from, to }: Pick<Mark, 'from' | 'to'>, times: number[]): [number, number] | undefined {
  const last = times.findLastIndex((time) => to === null || time < to);
  const first = times.findLastIndex((time) => time <= from);
  return last < 0 ? undefined : [Math.max(0, Math.min(first, last)), last];
}
