import type { Stored } from '@/lib/calls/storage';
import { counted } from '@/lib/counted';
import { UNKNOWN } from '@/lib/dashboards/format';
import { parseSpan, type Unit } from '@/lib/time/units';

export type StoredKind = 'topic' | 'dataset';

export const UNIT_NAMES: Record<Unit, string> = {
  s: 'second',
  m: 'minute',
  h: 'hour',
  d: 'day',
  w: 'week',
  mo: 'month',
};

export const formatCount = (count: number | null): string => count?.toLocaleString('en') ?? UNKNOWN;

export function formatBytes(bytes: number | null): string {
  if (bytes === null) return UNKNOWN;
  // The stores measure in blocks, and know no finer.
  if (bytes < 4000) return '< 4 kB';
  const power = Math.min(4, Math.floor(Math.log10(bytes) / 3));
  const figure = bytes / 1000 ** power;
  return `${figure.toFixed(figure < 10 ? 1 : 0)} ${'kMGT'[power - 1]}B`;
}

export function formatRetention(retention: string | undefined): string {
  const span = parseSpan(retention ?? '');
  return span ? counted(span.count, UNIT_NAMES[span.unit]) : 'For ever';
}

export function pathOf(kind: StoredKind, address: string): string {
  const [name, connection] = address.split('/').reverse();
  return `/data/${kind}s/${name}${connection ? `?connection=${connection}` : ''}`;
}

export const bytesOf = (all: Stored[]): number => all.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0);
