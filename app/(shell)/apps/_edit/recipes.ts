import type { SampleField } from '@/lib/apps/sample-fields';
import { fieldText, literalText } from '@/lib/dashboards/fields';
import { ID_WORD, wordsIn } from '@/lib/dashboards/words';
import type { Keyed } from '@/lib/definitions/shape';
import { pathReader } from '@/lib/records/paths';
import type { Fields } from '@/lib/records/value';

/** `case`, `step`, `group` and `amount` are names of fields; `first` and `last` are values of `step`. */
export type Answers = Record<'case' | 'step' | 'first' | 'last' | 'within' | 'group' | 'amount' | 'value', string>;

export interface Recipe {
  title: string;
  description: string;
  /** What it needs to know, each with its label. A `group` may be left empty. */
  asks: Partial<Answers>;
  /** Which of them keys its context. */
  by: 'case' | 'group';
  make(answers: Answers): Keyed & { name: string };
}

/** `Unit Price` gives `unitPrice`, and with the prefix `total`, `totalUnitPrice`. */
export function camelName(...parts: string[]): string {
  const words = parts.flatMap(wordsIn).map((word, at) => (at ? word[0].toUpperCase() + word.slice(1) : word));
  return words.join('');
}

const is = (step: string, value: string): string => `${fieldText(step)} = ${literalText(value)}`;
const OF_CASES = { case: 'One case for each', step: 'The step is in' };

export const RECIPES = {
  duration: {
    title: 'Duration between two steps',
    description: 'How long each case takes from one event to another.',
    asks: { ...OF_CASES, first: 'From', last: 'To' },
    by: 'case',
    make: ({ step, first, last }) => ({
      name: 'duration',
      fields: { durationMs: `DURATION(${is(step, first)}, ${is(step, last)})`, stage: `LAST(${fieldText(step)})` },
      complete: is(step, last),
    }),
  },
  stages: {
    title: 'Time in each stage',
    description: 'One record for each stay of a case in a stage.',
    asks: OF_CASES,
    by: 'case',
    make: ({ step }) => ({ name: 'stays', window: { stage: fieldText(step) }, fields: { stayMs: '_end - _time' } }),
  },
  deadline: {
    title: 'Deadline',
    description: 'Marks the cases that are not finished in time.',
    asks: { ...OF_CASES, last: 'Finished at', within: 'Within' },
    by: 'case',
    make: ({ step, last, within }) => ({
      name: 'deadline',
      fields: { stage: `LAST(${fieldText(step)})` },
      complete: is(step, last),
      timeout: within,
    }),
  },
  latest: {
    title: 'Latest value',
    description: 'What a field is now, for each thing that you follow.',
    asks: { group: 'For each', value: 'The latest' },
    by: 'group',
    make: ({ value }) => ({
      name: 'latest',
      fields: { [camelName('latest', value)]: `LAST(${fieldText(value)})`, updated: 'LAST(_time)' },
    }),
  },
  total: {
    title: 'Running total',
    description: 'A sum and a count that grow with each event.',
    asks: { amount: 'Add up', group: 'For each' },
    by: 'group',
    make: ({ amount }) => ({
      name: 'total',
      fields: { [camelName('total', amount)]: `SUM(${fieldText(amount)})`, events: 'COUNT(*)' },
    }),
  },
  hourly: {
    title: 'Hourly statistics',
    description: 'Count, sum, average, lowest and highest, hour by hour.',
    asks: { amount: 'Of', group: 'For each' },
    by: 'group',
    make({ amount }) {
      const of = Object.entries({ total: 'SUM', average: 'AVG', lowest: 'MIN', highest: 'MAX' });
      const fields = of.map(([word, aggregate]) => [camelName(word, amount), `${aggregate}(${fieldText(amount)})`]);
      return { name: 'hourly', window: '1h', fields: { events: 'COUNT(*)', ...Object.fromEntries(fields) } };
    },
  },
  blank: {
    title: 'Your own',
    description: 'Starts with a count. Add any aggregates, window or condition.',
    asks: { group: 'For each' },
    by: 'group',
    make: () => ({ name: 'summary', fields: { events: 'COUNT(*)' } }),
  },
} satisfies Record<string, Recipe>;

const CASE_WORD = /^(case|order|invoice|ticket|loan|session|trip|claim|shipment)$/;
const AMOUNT_WORD = /^(amount|total|price|net|gross|value|revenue|cost|quantity)$/;
const STEP_WORD = /^(status|state|stage|step|activity|type|event|action|concept)$/;

/** The steps with which the samples' cases most often begin, and end. */
export function endsOf(events: Fields[], answers: Pick<Answers, 'case' | 'step'>): Pick<Answers, 'first' | 'last'> {
  const [keyOf, stepOf] = [answers.case, answers.step].map((name) => pathReader(name.split('.')));
  const runs = new Map<string, string[]>();
  for (const event of events) {
    const [key, step] = [String(keyOf(event)), stepOf(event)];
    if (step !== null) runs.set(key, [...(runs.get(key) ?? []), String(step)]);
  }
  const usual = (at: number, other?: string): string => {
    const ends = [...runs.values()].map((run) => run.at(at)!).filter((step) => step !== other);
    const count = (step: string): number => ends.filter((each) => each === step).length;
    return ends.toSorted((a, b) => count(b) - count(a)).at(0) ?? '';
  };
  return { first: usual(0), last: usual(-1, usual(0)) };
}

/** First guesses from the samples, by what the fields hold and then by what they are called. */
export function guess(all: SampleField[]): Omit<Answers, 'first' | 'last'> {
  const fields = all.filter(({ name, count }) => !name.startsWith('_') && count > 0);
  const says = ({ name }: SampleField, word: RegExp): number => Number(wordsIn(name).some((each) => word.test(each)));
  const best = (suits: (field: SampleField) => boolean, score: (field: SampleField) => number): string =>
    fields.filter(suits).toSorted((a, b) => score(b) - score(a) || b.count - a.count)[0]?.name ?? '';
  const repeats = ({ type, distinct, count }: SampleField): boolean =>
    type !== 'time' && distinct > 1 && distinct < count;

  const key = best(
    repeats,
    (field) => 2 * says(field, CASE_WORD) + 2 * says(field, ID_WORD) + field.distinct / field.count,
  );
  const isLabel = (field: SampleField): boolean => repeats(field) && field.type === 'text' && field.name !== key;
  const step = best(isLabel, (field) => says(field, STEP_WORD) + Number(field.distinct === field.values.length));
  const amount = best(
    (field) => field.type === 'number' && field.name !== key,
    (field) => field.distinct / field.count + says(field, AMOUNT_WORD) - 2 * says(field, ID_WORD),
  );
  const group = best(isLabel, (field) => Number(field.name !== step) - says(field, ID_WORD));
  return { case: key, step, within: '1d', group, amount, value: amount || step };
}
