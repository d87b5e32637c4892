import dynamic from 'next/dynamic';
import type { ComponentType, ReactNode } from 'react';
import { BreakdownBody } from '@/app/_tiles/breakdown';
import { FunnelBody } from '@/app/_tiles/funnel';
import { KpiBody } from '@/app/_tiles/kpi';
import { TileLoading, WhyEmpty } from '@/app/_tiles/states';
import { TableBody } from '@/app/_tiles/table';
import { TileBoundary } from '@/app/_tiles/tile-boundary';
import type { TileProps } from '@/app/_tiles/tile-props';
import type { TileData } from '@/lib/dashboards/plan';
import type { Tile } from '@/lib/dashboards/schema';

const loading = (): ReactNode => <TileLoading small={false} />;

/** A dashboard fetches Chart.js, Markdown and the like only if one of its tiles needs them. */
const BODIES: { [Type in Tile['type']]: ComponentType<TileProps<Type>> } = {
  kpi: KpiBody,
  gauge: dynamic(async () => (await import('@/app/_tiles/gauge')).GaugeBody, { loading }),
  timeseries: dynamic(async () => (await import('@/app/_tiles/timeseries')).TimeseriesBody, { loading }),
  forecast: dynamic(async () => (await import('@/app/_tiles/forecast')).ForecastBody, { loading }),
  breakdown: BreakdownBody,
  share: dynamic(async () => (await import('@/app/_tiles/share')).ShareBody, { loading }),
  histogram: dynamic(async () => (await import('@/app/_tiles/histogram')).HistogramBody, { loading }),
  heatmap: dynamic(async () => (await import('@/app/_tiles/heatmap')).HeatmapBody, { loading }),
  funnel: FunnelBody,
  candles: dynamic(async () => (await import('@/app/_tiles/candles')).CandlesBody, { loading }),
  leaderboard: dynamic(async () => (await import('@/app/_tiles/leaderboard')).LeaderboardBody, { loading }),
  lanes: dynamic(async () => (await import('@/app/_tiles/lanes/lanes')).LanesBody, { loading }),
  backlog: dynamic(async () => (await import('@/app/_tiles/cases/backlog')).BacklogBody, { loading }),
  age: dynamic(async () => (await import('@/app/_tiles/cases/age')).AgeBody, { loading }),
  deadlines: dynamic(async () => (await import('@/app/_tiles/cases/deadlines')).DeadlinesBody, { loading }),
  ontime: dynamic(async () => (await import('@/app/_tiles/cases/ontime')).OntimeBody, { loading }),
  stages: dynamic(async () => (await import('@/app/_tiles/cases/stages')).StagesBody, { loading }),
  process: dynamic(async () => (await import('@/app/_tiles/process/process')).ProcessBody, { loading }),
  table: TableBody,
  text: dynamic(async () => (await import('@/app/_tiles/text')).TextBody, { loading }),
  briefing: dynamic(async () => (await import('@/app/_tiles/briefing')).BriefingBody, { loading }),
  texts: dynamic(async () => (await import('@/app/_tiles/texts')).TextsBody, { loading }),
};

/** Fills its card. Everything inside is sized in em, so the type set here is all that a wall changes. */
export function TileBody({ tile, data, timeZone }: { tile: Tile; data: TileData; timeZone: string }): ReactNode {
  // In the builder a tile can change type before its new figures come.
  if (data.reading.type !== tile.type) return loading();
  const Body = BODIES[tile.type] as ComponentType<TileProps<Tile['type']>>;
  return (
    <div className="@container flex min-h-0 flex-auto flex-col text-[13px] leading-[1.4] lg:in-data-wall:text-[20px]">
      <TileBoundary resetKeys={[data]}>
        <WhyEmpty value={data.whyEmpty}>
          <Body tile={tile} reading={data.reading} timeZone={timeZone} />
        </WhyEmpty>
      </TileBoundary>
    </div>
  );
}
