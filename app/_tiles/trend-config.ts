import type { ChartDataset, ChartOptions, ScriptableContext, Tick } from 'chart.js';
import type { Palette } from '@/app/_tiles/palette';
import { formatNumber, formatPeriod, localTime } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';
import type { Trend } from '@/lib/dashboards/tiles/trend';
import { DAY, HOUR, MINUTE, parseSpan, SECOND } from '@/lib/time/units';

export interface Look {
  style: 'line' | 'area' | 'bars' | 'spark';
  timeZone: string;
  format?: Format;
  /** The size of a bucket. */
  every?: string;
}

type Kind = 'line' | 'bar';
type Point = { x: number; y: number | null };

export interface TrendConfig {
  type: Kind;
  data: { datasets: ChartDataset<Kind, Point[]>[] };
  options: ChartOptions<Kind>;
}

const LUXON_UNITS = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', mo: 'month' } as const;

export function trendConfig(trend: Trend, look: Look, palette: Palette): TrendConfig {
  const datasets = trend.series.map(({ name, values }, index) => ({
    label: name,
    data: trend.times.map((x, at) => ({ x, y: values[at] })),
    ...(look.style === 'bars' ? bars : line)(trend, palette.series[index], values, look),
  }));
  const options = look.style === 'spark' ? sparkOptions() : fullOptions(trend, look, palette);
  return {
    type: look.style === 'bars' ? 'bar' : 'line',
    data: { datasets },
    options: { animation: false, maintainAspectRatio: false, ...options },
  };
}

function isUnfinished({ unfinished, times }: Trend, index: number): boolean {
  return unfinished && index === times.length - 1;
}

function bars(trend: Trend, colour: string) {
  const faded = ({ dataIndex }: { dataIndex: number }) => (isUnfinished(trend, dataIndex) ? `${colour}59` : colour);
  return {
    type: 'bar' as const,
    backgroundColor: faded,
    hoverBackgroundColor: faded,
    borderColor: colour,
    borderRadius: 2,
    categoryPercentage: 1,
    barPercentage: 0.72,
    maxBarThickness: 40,
  };
}

function line(trend: Trend, colour: string, values: Point['y'][], { style }: Look) {
  // A point between two gaps has no line to show it.
  const isAlone = (index: number): boolean => (values[index - 1] ?? values[index + 1] ?? null) === null;
  return {
    type: 'line' as const,
    borderColor: colour,
    borderWidth: style === 'spark' ? 1.5 : 2,
    borderJoinStyle: 'round' as const,
    cubicInterpolationMode: 'monotone' as const,
    clip: false as const,
    fill: style === 'spark' ? 'start' : style === 'area' && 'origin',
    backgroundColor: (context: ScriptableContext<'line'>) => fade(context, colour),
    pointBackgroundColor: colour,
    pointHoverBackgroundColor: colour,
    pointRadius: ({ dataIndex }: ScriptableContext<'line'>) => (isAlone(dataIndex) ? 2 : 0),
    pointHoverRadius: 3.5,
    segment: {
      borderDash: ({ p1DataIndex }: { p1DataIndex: number }) => (isUnfinished(trend, p1DataIndex) ? [3, 3] : undefined),
    },
  };
}

function fade({ chart }: ScriptableContext<'line'>, colour: string): CanvasGradient {
  const gradient = chart.ctx.createLinearGradient(0, 0, 0, chart.chartArea?.bottom ?? chart.height);
  gradient.addColorStop(0, `${colour}3d`);
  gradient.addColorStop(1, `${colour}03`);
  return gradient;
}

function sparkOptions(): ChartOptions<Kind> {
  return {
    events: [],
    layout: { padding: 3, autoPadding: false },
    scales: { x: { type: 'linear', display: false, bounds: 'data' }, y: { display: false, bounds: 'data' } },
  };
}

function fullOptions(
  trend: Trend,
  { style, timeZone, format, every = '1h' }: Look,
  palette: Palette,
): ChartOptions<Kind> {
  const { count = 1, unit = 'h' } = parseSpan(every) ?? {};
  const stacked = style === 'bars';
  const values = trend.series.flatMap((series) => series.values.filter((value) => value !== null));

  return {
    interaction: { mode: 'index', intersect: false },
    scales: {
      x: {
        type: 'time',
        stacked,
        offset: stacked,
        adapters: { date: { zone: timeZone, locale: 'en' } },
        time: { minUnit: unit === 'w' ? 'day' : LUXON_UNITS[unit] },
        grid: { display: false },
        border: { display: false },
        ticks: {
          color: palette.faint,
          maxRotation: 0,
          autoSkipPadding: 28,
          major: { enabled: true },
          callback: (time, _, ticks) => timeTick(Number(time), ticks, timeZone),
        },
      },
      y: {
        stacked,
        beginAtZero: style !== 'line',
        grid: { color: ({ tick }) => (tick.value === 0 ? palette.lineStrong : palette.line), drawTicks: false },
        border: { display: false },
        ticks: {
          color: palette.faint,
          padding: 8,
          maxTicksLimit: 6,
          precision: values.every(Number.isInteger) && format !== 'percent' ? 0 : undefined,
          stepSize: format === 'duration' ? durationStep(Math.max(...values)) : undefined,
          callback: (value) => formatNumber(Number(value), format, 'tick'),
        },
      },
    },
    plugins: {
      tooltip: {
        backgroundColor: palette.ink,
        titleColor: palette.surface,
        bodyColor: palette.surface,
        titleFont: { weight: 500 },
        bodyFont: { size: 12, weight: 600 },
        padding: 10,
        cornerRadius: 8,
        caretSize: 0,
        caretPadding: 12,
        boxWidth: 8,
        boxHeight: 8,
        boxPadding: 4,
        displayColors: trend.series.length > 1,
        callbacks: {
          title([{ dataIndex }]) {
            const start = trend.times[dataIndex];
            const end = localTime(start, timeZone).plus({ [LUXON_UNITS[unit]]: count });
            return formatPeriod(start, end.toMillis(), timeZone) + (isUnfinished(trend, dataIndex) ? ' (so far)' : '');
          },
          label: ({ dataset, parsed }) =>
            (trend.series.length > 1 ? `${dataset.label}: ` : '') + formatNumber(parsed.y, format, 'full'),
          labelColor: ({ datasetIndex }) => ({
            backgroundColor: palette.series[datasetIndex],
            borderColor: palette.series[datasetIndex],
          }),
        },
      },
    },
  };
}

/** Names the largest unit that begins there: the date at midnight, the month on its first day. */
function timeTick(time: number, ticks: Tick[], zone: string): string {
  const local = localTime(time, zone);
  if (local.second !== 0) return local.toFormat('HH:mm:ss');
  if (local.hour !== 0 || local.minute !== 0) return local.toFormat('HH:mm');
  const monthly = ticks.length > 1 && ticks[1].value - ticks[0].value >= 28 * DAY;
  return local.toFormat(monthly ? 'LLL yyyy' : 'd LLL');
}

/** Round numbers of milliseconds are not round durations. */
function durationStep(max: number): number | undefined {
  if (max < 5 * SECOND) return undefined;
  const clock = [SECOND, MINUTE].flatMap((size) => [1, 2, 5, 15, 30].map((count) => count * size));
  const steps = [...clock, ...[1, 2, 6, 12].map((count) => count * HOUR)];
  return steps.find((step) => max / step <= 5) ?? Math.ceil(max / 5 / DAY) * DAY;
}
