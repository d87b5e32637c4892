import { parseSpan } from '@/lib/time/units';
import type { Shortage } from './issue';

const UNITS = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', mo: 'month' };

/** How long some steps last, such as "3 hours", or with `first`, "4–6 hours". */
export function describeSteps(steps: number, every: string, first = steps): string {
  const { count, unit } = parseSpan(every)!;
  const length = steps * count;
  return `${first < steps ? `${first * count}–` : ''}${length.toLocaleString('en')} ${UNITS[unit]}${length === 1 ? '' : 's'}`;
}

export function describeShortage({ have, need }: Shortage, every: string): string {
  return `Too little history: it has ${describeSteps(have, every)}, and needs ${describeSteps(need, every)}.`;
}
