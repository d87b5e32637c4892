import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { seriesVariable } from '@/app/_tiles/charts/palette';
import { Choice, type Choices } from '@/app/_tiles/choice';
import type { Series } from '@/lib/dashboards/tiles/trend';

/** Names a chart's series. Clicking one filters the page by it. */
export function Legend({ series: all, choices }: { series: Omit<Series, 'values'>[]; choices: Choices }): ReactNode {
  return (
    <ul className="text-muted -mx-[0.4em] mt-[0.4em] flex shrink-0 flex-wrap gap-x-[0.4em] text-[0.92em]">
      {all.map((series, index) => (
        <li key={index} className="max-w-[16em]">
          <Choice
            choices={choices}
            value={series.key}
            className="flex w-full items-center gap-[0.5em] px-[0.4em] py-[0.25em]"
          >
            <span
              className={clsx(
                'w-[0.67em] shrink-0 rounded-xs',
                series.role === 'baseline' ? 'h-0.5' : 'h-[0.67em]',
                choices.isPassedOver(series.key) && 'opacity-30',
              )}
              style={{ background: seriesVariable(series, index) }}
            />
            <span className={clsx('truncate', series.role === 'baseline' && 'first-letter:uppercase')}>
              {series.name}
            </span>
          </Choice>
        </li>
      ))}
    </ul>
  );
}
