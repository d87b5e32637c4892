import type { ReactNode } from 'react';
import { SeriesChoice } from '@/app/_tiles/charts/series-choice';
import type { Choices } from '@/app/_tiles/choice';
import type { Series } from '@/lib/dashboards/tiles/trend';

/** Names a chart's series. */
export function Legend({ series: all, choices }: { series: Omit<Series, 'values'>[]; choices: Choices }): ReactNode {
  return (
    <ul className="text-muted -mx-[0.4em] mt-[0.4em] flex shrink-0 flex-wrap gap-x-[0.4em] text-[0.92em]">
      {all.map((series, index) => (
        <li key={index} className="max-w-[16em]">
          <SeriesChoice series={series} index={index} choices={choices} className="w-full py-[0.25em]" />
        </li>
      ))}
    </ul>
  );
}
