import { capitalised, freeName, slugOf, wordsIn } from '@/lib/dashboards/words';

/** What a new app's datasets and dashboards add to its name. */
const SUFFIXES = /-(cases|stays|events)$/;

/** A name that needs no quotes in an expression. */
export function camelCase(text: string): string {
  const words = wordsIn(slugOf(wordsIn(text).join(' ')) || 'value');
  return words.map((word, index) => (index > 0 ? capitalised(word) : word.replace(/^\d/, 'n$&'))).join('');
}

/** `sales_2024.csv.gz` gives Sales 2024. */
export function titleOfFile(file: string): string {
  return capitalised(
    file
      .replace(/(\.[a-z]{2,6})?(\.gz)?$/i, '')
      .replace(/[-_.\s]+/g, ' ')
      .trim() || 'Data',
  );
}

/** One under which all that a new app brings is free too. */
export function freeAppName(title: string, taken: string[]): string {
  return freeName(
    slugOf(title) || 'data',
    taken.flatMap((name) => [name, name.replace(SUFFIXES, '')]),
  );
}
