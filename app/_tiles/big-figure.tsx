import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useExplore } from '@/app/_tiles/explore';
import { formatNumber } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';

/** A tile's one figure, which opens the records behind it. */
export function BigFigure({ value, format }: { value: number | null; format?: Format }): ReactNode {
  const { interactive, openRecords } = useExplore();
  const unit = typeof format === 'object' && value !== null ? format.unit : undefined;
  const text = formatNumber(value, format);
  const figure = (
    <data
      value={value ?? ''}
      title={formatNumber(value, format, 'full')}
      className={clsx(
        'block text-[26px] leading-[1.3] font-semibold tracking-tight whitespace-nowrap tabular-nums',
        'lg:text-3xl/10 lg:in-data-wall:text-[96px]/none lg:in-data-wall:tracking-tighter',
      )}
    >
      {unit ? text.slice(0, -unit.length) : text}
      {unit && <span className="text-muted text-[0.5em] font-medium tracking-normal">{unit}</span>}
    </data>
  );
  if (!interactive) return figure;
  return (
    <button type="button" onClick={() => openRecords()} className="hover:text-accent-ink rounded-md transition-colors">
      {figure}
      <span className="sr-only">Show the records</span>
    </button>
  );
}
