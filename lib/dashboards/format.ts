import { DateTime, Duration } from 'luxon';
import type { Format } from '@/lib/dashboards/measure';
import type { Json } from '@/lib/query/schema';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/time/units';

export const UNKNOWN = '–';

/** `short` gives 12.4k, `tick` is as brief as an axis needs, and `full` keeps every digit that matters. */
export type Precision = 'short' | 'tick' | 'full';

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const FORMATTERS_MAX = 200;
const DURATION_UNITS = [
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
] as const;

export function formatNumber(value: number | null, format: Format = 'number', precision: Precision = 'short'): string {
  if (value === null) return UNKNOWN;
  if (format === 'duration') return formatDuration(value);
  if (format === 'percent') {
    const tiny = value !== 0 && Math.abs(value) < 0.001;
    const digits = tiny
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: precision === 'full' ? 1 : 0, maximumFractionDigits: 1 };
    return written(value, { style: 'percent', ...digits });
  }

  const { currency, unit, decimals } = format === 'number' ? {} : format;
  const text = written(value, {
    ...(currency && { style: 'currency', currency }),
    ...digitsFor(Math.abs(value), precision, decimals, currency !== undefined),
    signDisplay: 'negative',
  }).replace(/K$/, 'k');
  return unit ? `${text} ${unit}` : text;
}

const formatters = new Map<string, Intl.NumberFormat>();

/** Making a formatter costs far more than using one, which shows when 500 markers move. */
function written(value: number, options: Intl.NumberFormatOptions): string {
  const key = JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Intl.NumberFormat('en', options);
  if (formatters.size < FORMATTERS_MAX) formatters.set(key, formatter);
  return formatter.format(value);
}

function digitsFor(
  size: number,
  precision: Precision,
  decimals: number | undefined,
  money: boolean,
): Intl.NumberFormatOptions {
  if (precision === 'tick') return { notation: 'compact', maximumSignificantDigits: 5 };
  if (decimals !== undefined) return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  if (precision === 'short' && size >= 10_000) return { notation: 'compact', maximumSignificantDigits: 3 };
  if (precision === 'short' && (size >= 1000 || size === 0)) return { maximumFractionDigits: 0 };
  if (money) return {};
  return size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
}

/** The two largest units, as in 1d 4h. */
export function formatDuration(ms: number): string {
  if (ms < 0) return `-${formatDuration(-ms)}`;
  if (ms === 0) return '0';
  if (ms < SECOND) return `${Number(ms.toPrecision(3))}ms`;
  if (ms < MINUTE) return `${Number((ms / SECOND).toFixed(1))}s`;
  const index = DURATION_UNITS.findIndex(([, size]) => ms >= size);
  const [[large, largeMs], [small, smallMs]] = DURATION_UNITS.slice(index);
  const rounded = Math.round(ms / smallMs) * smallMs;
  if (rounded !== ms) return formatDuration(rounded);
  const rest = (ms % largeMs) / smallMs;
  return `${Math.floor(ms / largeMs)}${large}${rest > 0 ? ` ${rest}${small}` : ''}`;
}

/** Down to the second, as in 2d 04:10:09. */
export function formatCountdown(ms: number): string {
  const clock = Duration.fromMillis(ms % DAY).toFormat('hh:mm:ss');
  return ms >= DAY ? `${Math.floor(ms / DAY)}d ${clock}` : clock;
}

/** The largest unit alone, as in 4h ago. */
export function formatAge(ms: number): string {
  const unit = DURATION_UNITS.find(([, size]) => ms >= size);
  return unit ? `${Math.floor(ms / unit[1])}${unit[0]} ago` : 'just now';
}

export function localTime(time: number, zone: string): DateTime {
  return DateTime.fromMillis(time, { zone, locale: 'en' });
}

export function formatTime(time: number, zone: string): string {
  return localTime(time, zone).toFormat('d LLL yyyy, HH:mm:ss');
}

/** [from, to), with no times if it is whole days. */
export function formatPeriod(from: number, to: number, zone: string): string {
  const [start, end] = [localTime(from, zone), localTime(to, zone)];
  if ([start, end].every((time) => time.equals(time.startOf('day')))) {
    const last = end.minus({ days: 1 });
    if (last.hasSame(start, 'day')) return start.toFormat('ccc d LLL yyyy');
    return `${start.toFormat(last.hasSame(start, 'year') ? 'd LLL' : 'd LLL yyyy')} – ${last.toFormat('d LLL yyyy')}`;
  }
  const clock = start.second || end.second ? 'HH:mm:ss' : 'HH:mm';
  const endsThatDay = end.minus(1).hasSame(start, 'day');
  return `${start.toFormat(`d LLL yyyy, ${clock}`)} – ${end.toFormat(endsThatDay ? clock : `d LLL yyyy, ${clock}`)}`;
}

/** A record's value. With no format a number is left as it is, since it may be a code or a year. */
export function formatCell(value: Json, format: Format | undefined, zone: string): string {
  if (value === null) return UNKNOWN;
  if (typeof value === 'number') {
    if (format) return formatNumber(value, format, 'full');
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));
  }
  if (typeof value !== 'string') return JSON.stringify(value);
  const time = ISO_TIME.test(value) ? Date.parse(value) : NaN;
  return Number.isNaN(time) ? value : formatTime(time, zone);
}

/** A measure's value, which is text or a time for one such as LAST(status). */
export function formatFigure(value: Json, format: Format | undefined, zone: string): string {
  return typeof value === 'number' ? formatNumber(value, format) : formatCell(value, format, zone);
}
