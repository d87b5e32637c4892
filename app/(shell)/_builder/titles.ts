import type { DatasetChoices } from '@/app/_forms/context';
import { readMeasure, type SimpleMeasure } from '@/app/_forms/formulas';
import type { Keyed } from '@/app/_forms/shape';
import { nameOfField } from '@/lib/dashboards/fields';
import { capitalised, nounOf, pluralOf } from '@/lib/dashboards/words';

const OPENINGS: Partial<Record<SimpleMeasure['aggregate'], string>> = {
  AVG: 'average ',
  MEDIAN: 'median ',
  MIN: 'lowest ',
  MAX: 'highest ',
  LAST: 'latest ',
};

function measureWords(text: string, dataset: DatasetChoices | undefined): string | undefined {
  const named = dataset?.measures.find(({ name }) => name === nameOfField(text));
  if (named) return named.label;
  const { aggregate, field = 'records' } = readMeasure(text) ?? {};
  if (aggregate === 'COUNT_DISTINCT') return pluralOf(nounOf(field));
  return aggregate && `${OPENINGS[aggregate] ?? ''}${nounOf(field)}`;
}

/** A title that says what the tile shows, where its measure can be put in words. */
export function titleFor(
  { type, measure, by, split, field }: Keyed,
  dataset: DatasetChoices | undefined,
): string | undefined {
  if (type === 'histogram' && typeof field === 'string') return `Spread of ${nounOf(field)}`;
  const words = typeof measure === 'string' ? measureWords(measure, dataset) : undefined;
  if (words === undefined) return undefined;
  const [group] = [by ?? split].flat();
  const ending = { timeseries: ' over time', heatmap: ' by hour and day' }[String(type)] ?? '';
  return capitalised(words) + (typeof group === 'string' && group ? ` by ${nounOf(group)}` : ending);
}
