import type { ChartOptions, ScaleOptions, Tick } from 'chart.js';
import type { Palette } from '@/app/_tiles/charts/palette';
import { formatNumber, formatPeriod, localTime } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';
import { roundStep } from '@/lib/dashboards/tiles/steps';
import { timeOf } from '@/lib/dashboards/window';
import { DAY, parseSpan } from '@/lib/time/units';

/** The buckets along a time axis. */
export interface Buckets {
  times: number[];
  every: string;
  unfinished: boolean;
}

type TooltipOptions = NonNullable<NonNullable<ChartOptions<'bar'>['plugins']>['tooltip']>;

const LUXON_UNITS = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'day', mo: 'month' } as const;

export function isUnfinished({ unfinished, times }: Omit<Buckets, 'every'>, index: number): boolean {
  return unfinished && index === times.length - 1;
}

export function bucketEnd({ times, every }: Buckets, index: number, zone: string): number {
  return times[index + 1] ?? timeOf(`now+${every}`, times[index], zone);
}

export function bucketTitle(buckets: Buckets, index: number, zone: string): string {
  const period = formatPeriod(buckets.times[index], bucketEnd(buckets, index, zone), zone);
  return isUnfinished(buckets, index) ? `${period} (so far)` : period;
}

export function tickStyle({ faint, scale }: Palette): { color: string; font: { size: number } } {
  return { color: faint, font: { size: 11 * scale } };
}

export function timeAxis({ every }: Buckets, zone: string, palette: Palette): ScaleOptions<'time'> {
  return {
    type: 'time',
    adapters: { date: { zone, locale: 'en' } },
    time: { minUnit: LUXON_UNITS[parseSpan(every)?.unit ?? 'h'] },
    grid: { display: false },
    border: { display: false },
    ticks: {
      ...tickStyle(palette),
      maxRotation: 0,
      autoSkipPadding: 28 * palette.scale,
      major: { enabled: true },
      callback: (time, _, ticks) => timeTick(Number(time), ticks, zone),
    },
  };
}

export function valueAxis(values: number[], format: Format | undefined, palette: Palette): ScaleOptions<'linear'> {
  const reach = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  return {
    type: 'linear',
    grid: { color: ({ tick }) => (tick?.value === 0 ? palette['line-strong'] : palette.line), drawTicks: false },
    border: { display: false },
    ticks: {
      ...tickStyle(palette),
      padding: 8,
      maxTicksLimit: 6,
      precision: values.every(Number.isInteger) && format !== 'percent' ? 0 : undefined,
      // Round numbers of milliseconds are not round durations.
      stepSize: format === 'duration' ? roundStep(reach / 5, format) : undefined,
      callback: (value) => formatNumber(Number(value), format, 'tick'),
    },
  };
}

export function tooltipStyle({ ink, surface, scale }: Palette): Omit<TooltipOptions, 'callbacks'> {
  return {
    backgroundColor: ink,
    titleColor: surface,
    bodyColor: surface,
    titleFont: { size: 11 * scale, weight: 500 },
    bodyFont: { size: 12 * scale, weight: 600 },
    bodySpacing: 4,
    padding: 10,
    cornerRadius: 8,
    caretSize: 0,
    caretPadding: 12,
    boxWidth: 8,
    boxHeight: 8,
    boxPadding: 4,
    displayColors: false,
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
