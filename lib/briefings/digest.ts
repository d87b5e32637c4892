import type { Fact } from '@/lib/ai/facts';
import type { Finding } from '@/lib/alerts/incident';
import type { Standing } from '@/lib/dashboards/change';
import type { Format, Good } from '@/lib/dashboards/measure';
import type { Period, Stretch } from './period';

/** Where a figure's chart is. */
export type Chart = Pick<Fact, 'link' | 'query'>;

export interface Mover {
  name: string;
  value: number;
  /** Null where there is no baseline. */
  earlier: number | null;
  chart: Chart;
}

export interface Target {
  value: number;
  /** With this, the figure builds up through a day, week or month, and `reached` is as much as that has brought. */
  per?: 'day' | 'week' | 'month';
  reached: number;
  /** The share of it that a period which is not over is heading for. Null if it is too early to say. */
  projected?: number | null;
  byForecast?: boolean;
}

export interface Figure {
  name: string;
  format?: Format;
  good?: Good;
  /** A `total` builds up through the period, a `stock` is as of its end, and a `level` is any other. */
  nature: 'total' | 'stock' | 'level';
  value: number | string | null;
  /** Its value is null where the records do not reach back that far. */
  baseline?: Stretch & { name: string; value: number | null };
  target?: Target;
  standing?: Standing;
  /** By the values of one field. */
  movers?: { field: string; groups: Mover[] };
  chart: Chart;
}

export interface Outturn {
  name: string;
  format?: Format;
  /** Summed over the period's steps or, if the measure does not add up, averaged. */
  actual: number;
  forecast: number;
  isMean: boolean;
  /** The step that lay furthest outside the band. */
  miss?: Stretch & { actual: number; forecast: number };
  chart: Chart;
}

/** All that is known of a period, before any of it is put into words. */
export interface Digest {
  period: Period;
  /** The first figure's dataset has no record in the period. */
  isEmpty: boolean;
  /** When that dataset begins, if well into the period. */
  begins?: number;
  figures: Figure[];
  outturns: Outturn[];
  incidents: Finding[];
  caveats: string[];
}
