import type { Json, Query, QueryResult } from '@/lib/query/schema';

/** Runs an ordinary query, on whichever store. */
export type Ask = (query: Query) => Promise<QueryResult>;

/** Which earlier periods say what is usual: those just before, or the same time on earlier days or in earlier weeks. */
export type Against = 'recent' | 'days' | 'weeks';

export interface ExplainRequest extends Pick<Query, 'dataset' | 'where' | 'time' | 'open'> {
  /** An aggregate expression. */
  measure: string;
  /** The fields that segments are made of. */
  by: string[];
  every: string;
  timeZone: string;
  /** A moment in the bucket to explain, which should have ended. */
  at: number;
  /** If it has not: the milliseconds of it that have passed. Only as much of each usual period counts. */
  elapsed?: number;
  /** When the trouble began, if before that bucket. Nothing from then on is taken as usual. */
  since?: number;
  /** Default: for buckets from 15 minutes to a day, weeks or else days where there is data; otherwise recent. */
  against?: Against;
  /** What a forecast or detector expected of a sum or count. Segments are then expected in their usual shares of it. */
  expected?: number;
}

export interface Segment {
  segment: Record<string, Json>;
  /** The same as a condition, for a query's `where`. */
  where: string;
  /** The measure within the segment. Null is a ratio with nothing to divide by. */
  actual: number | null;
  expected: number | null;
  /** Of the gap. Segments overlap, and one is above 1 where others pulled the other way. */
  share: number;
  /** For averages and ratios: the parts of `share` due to its own rate and to its weight in the whole, and that weight. */
  split?: { rate: number; mix: number; weight: number; expectedWeight: number };
  /** It moved unlike the rest, by more than it does by chance. */
  standsOut: boolean;
}

export interface Explanation {
  /**
   * - `segments`: some stand out.
   * - `everywhere`: the measure moved, but no segment more than the rest.
   * - `no-change`: the bucket is much like the earlier ones.
   * - `no-data`: there is nothing to compare.
   */
  finding: 'segments' | 'everywhere' | 'no-change' | 'no-data';
  actual: number | null;
  expected: number | null;
  against: Against;
  /** The starts of the periods that were taken as usual. */
  periods: number[];
  /** The measure does not add up over segments (a median, a distinct count), so shares are rough. */
  approximate: boolean;
  /** Best first. Those that do not stand out are only the nearest to doing so. */
  segments: Segment[];
}
