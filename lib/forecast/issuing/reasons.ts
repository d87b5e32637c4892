import { WHY_JOINT, type ForecastRow } from './rows';

/** Something that moves the forecast through an unbroken run of periods. */
export interface Reason {
  /** As it is worded for the middle one. */
  text: string;
  /** The starts of the first and last. */
  first: number;
  last: number;
}

const REASONS_MAX = 6;

const sizeOf = (text: string): number => parseFloat(text.split(': about ').at(-1)!.replaceAll(',', '')) || 0;

/** The strongest, in order of time, from the steps of one forecast. "Rain: 30% fewer" and then "rain: 25% fewer" are one. */
export function reasonsIn(steps: Pick<ForecastRow<number>, '_time' | 'why'>[]): Reason[] {
  const runs: { subject: string; texts: string[]; from: number }[] = [];
  steps.forEach(({ why }, index) => {
    for (const text of why?.split(WHY_JOINT) ?? []) {
      const subject = text.replace(/: about \S+/, '');
      const run = runs.find((each) => each.subject === subject && each.from + each.texts.length === index);
      if (run) run.texts.push(text);
      else runs.push({ subject, texts: [text], from: index });
    }
  });
  const weightOf = ({ texts }: (typeof runs)[number]): number =>
    texts.reduce((sum, text) => sum + sizeOf(text) ** 2, 0);
  const strongest = runs.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, REASONS_MAX);
  return runs
    .filter((run) => strongest.includes(run))
    .map(({ texts, from }) => ({
      text: texts[(texts.length - 1) >> 1],
      first: steps[from]._time,
      last: steps[from + texts.length - 1]._time,
    }));
}
