import { fieldText } from '@/lib/dashboards/fields';

export const CURRENCIES: Record<string, string> = { $: 'USD', '€': 'EUR', '£': 'GBP' };

/** Only what has one meaning: `€1.234` could be a thousand and more. */
export const MONEY_TEXT = /^ *[-(]?([$€£]) ?[-(]?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d\d?)?\)? *$/;

export function moneyExpression(field: string): string {
  return `CAST(REGEXP_REPLACE(REPLACE(${fieldText(field)}, '(', '-'), '[$€£, )]', '') AS DOUBLE)`;
}

export function moneyValue(text: string): number {
  return Number(text.replace('(', '-').replace(/[$€£, )]/g, ''));
}
