import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { seriesVariable } from '@/app/_tiles/charts/palette';
import { Plot } from '@/app/_tiles/charts/plot';
import { trendConfig } from '@/app/_tiles/charts/trend-config';
import { useZoom } from '@/app/_tiles/charts/use-zoom';
import { Choice, useChoices } from '@/app/_tiles/choice';
import { TileEmpty, TileFootnote } from '@/app/_tiles/states';
import type { TileProps } from '@/app/_tiles/tile-props';

export function TimeseriesBody({ tile, reading, timeZone }: TileProps<'timeseries'>): ReactNode {
  const zoom = useZoom(tile, reading, timeZone);
  const choices = useChoices(tile.split);
  if (reading.times.length === 0) return <TileEmpty />;

  return (
    <>
      <Plot
        configure={(palette) =>
          trendConfig(reading, tile.style, ({ key }) => choices.isPassedOver(key), timeZone, palette)
        }
        label={tile.title}
        onSelect={zoom}
      />
      {(tile.split !== undefined || reading.series.length > 1) && (
        <ul className="text-muted -mx-[0.4em] mt-[0.4em] flex shrink-0 flex-wrap gap-x-[0.4em] text-[0.92em]">
          {reading.series.map((series, index) => (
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
      )}
      {reading.more && <TileFootnote>Only the {reading.series.length} largest are drawn</TileFootnote>}
    </>
  );
}
