import type { Driver } from './types';

const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

/** Such as "weather (rain): about 30% fewer". */
export function describeDriver({ name, value, amount, share }: Driver): string {
  const subject = typeof value === 'string' ? `${name} (${value})` : name;
  const percent = Math.abs(share ?? 0) * 100;
  const size =
    share === null
      ? rounded.format(Math.abs(amount))
      : `${percent < 10 ? Math.round(percent) : Math.round(percent / 5) * 5}%`;
  return `${subject}: about ${size} ${amount < 0 ? 'fewer' : 'more'}`;
}
