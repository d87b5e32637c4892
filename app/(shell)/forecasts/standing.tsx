import type { ReactNode } from 'react';
import { Badge } from '@/app/_ui/badge';
import type { ModelStatus } from '@/lib/calls/schedule';
import { formatNumber } from '@/lib/dashboards/format';
import type { Forecast } from '@/lib/definitions/forecast';
import type { Score } from '@/lib/forecast/issuing/scores';
import { describeSteps } from '@/lib/forecast/issuing/words';

export function StandingBadge({
  status: { at, error, waiting, state, backtestLeft },
}: {
  status: ModelStatus;
}): ReactNode {
  if (error) return <Badge tone="bad">Failing</Badge>;
  if (waiting) return <Badge tone="warn">Waiting</Badge>;
  if (at === null) return <Badge>Starting</Badge>;
  if (state.series === 0) return <Badge tone="warn">{state.short ? 'Too little history' : 'No records'}</Badge>;
  return backtestLeft > 0 ? <Badge tone="accent">Backtesting</Badge> : <Badge tone="good">Up to date</Badge>;
}

export function describeForecast({ description, measure, dataset, every, horizon, by }: Forecast): string {
  const series = by.length > 0 ? ` by ${by.join(' and ')}` : '';
  return (
    description ??
    `${measure} in ${dataset}${series}, ${describeSteps(horizon, every)} ahead in steps of ${describeSteps(1, every)}.`
  );
}

export const wholePercent = (share: number | null): string =>
  formatNumber(share && Math.round(share * 100) / 100, 'percent');

/** Such as "32% less error". */
export function describeEdge({ own, rival }: NonNullable<Score['versus']>): string {
  if (rival === 0) return own === 0 ? 'The same error' : 'More error';
  const gain = Math.round(100 * (1 - own / rival));
  return gain === 0 ? 'The same error' : `${Math.abs(gain)}% ${gain > 0 ? 'less' : 'more'} error`;
}
