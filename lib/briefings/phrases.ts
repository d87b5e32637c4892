import type { Fact } from '@/lib/ai/facts';
import { formatNumber, localTime } from '@/lib/dashboards/format';
import type { Format } from '@/lib/dashboards/measure';
import type { Stretch } from './period';

const lists = new Intl.ListFormat('en-GB');

export const listOf = (parts: string[]): string => lists.format(parts);

/** For the middle of a sentence. `VAT` and `SUM(net)` stay as they are. */
export const lowered = (name: string): string => name.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());

/** Goes by the noun before any preposition: orders in progress were, value of orders was. */
export function was(name: string): string {
  const [head] = name.split(/ (?:of|in|on|by|per|to|for|from|with|within|over|under|at|out)\b| \(/);
  return /[^sui]s$/.test(head) ? 'were' : 'was';
}

export function timeOfFact({ from, to }: Stretch): Fact['time'] {
  return { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
}

/** Nobody expects 96.37 orders. */
export const roundedLike = (actual: number | null, estimate: number): number =>
  Number.isInteger(actual) && Math.abs(estimate) >= 10 ? Math.round(estimate) : estimate;

/** A percentage, with a decimal only where it is small. */
export function percentOf(share: number): string {
  return `${Math.abs(100 * share).toLocaleString('en', { maximumFractionDigits: Math.abs(share) < 0.1 ? 1 : 0 })}%`;
}

/** As a dashboard writes it, but for cents that are zero. */
const shown = (value: number, format: Format | undefined): string => formatNumber(value, format).replace(/\.00$/, '');

/** How far apart two values are. */
export function gapIn(difference: number, format: Format | undefined): string {
  const gap = Math.abs(difference);
  const size = shown(gap >= 100 ? Math.round(gap) : gap, format);
  return format === 'percent' ? `${size.slice(0, -1)} ${size === '1%' ? 'point' : 'points'}` : size;
}

/** Such as `from 14:00 to 17:00 on Friday 1 January`. The date is left out where it is that of `context`. */
export function during({ from, to }: { from: number; to: number | null }, timeZone: string, context?: Stretch): string {
  const [start, end] = [localTime(from, timeZone), localTime(to ?? from, timeZone)];
  const isKnown = (time: number): boolean =>
    context !== undefined &&
    [context.from, context.to - 1].every((edge) => localTime(edge, timeZone).hasSame(localTime(time, timeZone), 'day'));
  const day = (time: number): string => localTime(time, timeZone).toFormat('cccc d LLLL');
  const on = (time: number): string => (isKnown(time) ? '' : ` on ${day(time)}`);
  const [begun, ended] = [start, end].map((time) => time.toFormat('HH:mm'));
  if (to === null) return `since ${begun}${on(from)}`;
  const isOneDay = end.minus(1).hasSame(start, 'day');
  if (begun === '00:00' && ended === '00:00')
    return isOneDay ? `on ${day(from)}` : `from ${day(from)} to ${day(to - 1)}`;
  return `from ${begun}${isOneDay ? '' : on(from)} to ${ended === '00:00' ? 'midnight' : ended}${on(to - 1)}`;
}

/** Some words, and the facts behind them. */
export interface Told {
  text: string;
  facts: Fact[];
}

/** Keeps each number that is said as a fact, so that no text can hold one that the check does not know. */
export class Ledger {
  readonly facts: Fact[] = [];

  constructor(private readonly common: Partial<Fact>) {}

  /** Gives it in words for the text. */
  say(name: string, value: number, own: Partial<Fact> = {}): string {
    const fact = { ...this.common, name, value, ...own };
    this.facts.push(fact);
    return shown(value, fact.format);
  }

  /** For what is no number. */
  note(name: string, value: string, own: Partial<Fact> = {}): void {
    this.facts.push({ ...this.common, format: undefined, name, value, ...own });
  }
}
