import type { Answers } from '@/app/(shell)/apps/_edit/recipes';
import type { SampleField } from '@/lib/apps/sample-fields';
import { literalText } from '@/lib/dashboards/fields';
import { ID_WORD, wordsIn } from '@/lib/dashboards/words';
import { asListed, type Keyed } from '@/lib/definitions/shape';
import { pathReader } from '@/lib/records/paths';
import type { Fields } from '@/lib/records/value';

const CASE_WORD = /^(case|order|invoice|ticket|loan|session|trip|claim|shipment)$/;
const AMOUNT_WORD = /^(amount|total|price|net|gross|value|revenue|cost|quantity)$/;
const STEP_WORD = /^(status|state|stage|step|activity|type|event|action|concept)$/;

/** The steps with which the samples' cases most often begin, and end. An ending that the app has already comes first. */
export function endsOf(
  events: Fields[],
  answers: Pick<Answers, 'case' | 'step'>,
  app: Keyed = {},
): Pick<Answers, 'first' | 'last'> {
  const [keyOf, stepOf] = [answers.case, answers.step].map((name) => pathReader(name.split('.')));
  const runs = new Map<string, string[]>();
  for (const event of events) {
    const [key, step] = [String(keyOf(event)), stepOf(event)];
    if (step !== null) runs.set(key, [...(runs.get(key) ?? []), String(step)]);
  }
  const commonest = (steps: string[]): string | undefined => {
    const count = (step: string): number => steps.filter((each) => each === step).length;
    return steps.toSorted((a, b) => count(b) - count(a)).at(0);
  };
  const completes = asListed(app.contexts).flatMap(({ operations }) =>
    asListed(operations).map(({ complete }) => String(complete)),
  );
  const isEnding = (step: string): boolean => completes.some((condition) => condition.includes(literalText(step)));
  const all = [...runs.values()];
  const first = commonest(all.map((run) => run[0])) ?? '';
  const lasts = all.map((run) => run.at(-1)!).filter((step) => step !== first);
  return { first, last: commonest(all.flat().filter(isEnding)) ?? commonest(lasts) ?? '' };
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
