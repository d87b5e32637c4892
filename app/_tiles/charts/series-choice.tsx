import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { seriesVariable } from '@/app/_tiles/charts/palette';
import { Choice, type Choices } from '@/app/_tiles/choice';
import type { Series } from '@/lib/dashboards/tiles/trend';

interface SeriesChoiceProps {
  series: Pick<Series, 'key' | 'name' | 'role'>;
  /** Picks its colour. */
  index: number;
  choices: Choices;
  className: string;
}

/** A series' colour and name. Clicking it filters the page by that series. */
export function SeriesChoice({ series, index, choices, className }: SeriesChoiceProps): ReactNode {
  const isBaseline = series.role === 'baseline';
  return (
    <Choice
      choices={choices}
      value={series.key}
      className={clsx('flex items-center gap-[0.5em] px-[0.4em]', className)}
    >
      <span
        className={clsx(
          'w-[0.67em] shrink-0 rounded-xs',
          isBaseline ? 'h-0.5' : 'h-[0.67em]',
          choices.isPassedOver(series.key) && 'opacity-30',
        )}
        style={{ background: seriesVariable(series, index) }}
      />
      <span className={clsx('truncate', isBaseline && 'first-letter:uppercase')} title={series.name}>
        {series.name}
      </span>
    </Choice>
  );
}
