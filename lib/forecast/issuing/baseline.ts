import { WEEK, parseSpan, span, type Span } from '@/lib/time/units';

/** What a forecast has to beat: the actual this long before. */
export function baselineOf(every: string): { back: Span; label: string } {
  const { unit, ms } = parseSpan(every)!;
  if (ms < WEEK) return { back: span(1, 'w'), label: 'Same time last week' };
  return { back: unit === 'mo' ? span(12, 'mo') : span(52, 'w'), label: 'Same time last year' };
}
