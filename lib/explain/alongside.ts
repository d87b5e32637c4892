import type { NamedMeasures } from '@/lib/definitions/dataset';
import { type ResolvedMeasure, resolveMeasure } from '@/lib/definitions/named-measures';
import { quoteField } from '@/lib/dashboards/fields';
import { limits } from '@/lib/limits';
import { isProblem } from '@/lib/problem';
import { explain } from './explain';
import type { Ask, ExplainRequest } from './types';

/** Another measure of the same records, in the same period. */
export interface Companion extends ResolvedMeasure {
  actual: number;
  expected: number;
  moved: boolean;
}

const RECORDS: ResolvedMeasure = { expression: 'COUNT(*)', label: 'Records', good: 'neither' };

/** The dataset's other named measures and its count of records, each against its usual periods. The furthest off first. */
export async function alongside(request: ExplainRequest, measures: NamedMeasures, ask: Ask): Promise<Companion[]> {
  const others = [...Object.keys(measures).map((name) => resolveMeasure(quoteField(name), measures)), RECORDS]
    .filter(({ expression }, index, all) => all.findIndex((other) => other.expression === expression) === index)
    .filter(({ expression }) => expression !== request.measure)
    .slice(0, limits.alongsideMeasuresMax);

  async function companionOf(other: ResolvedMeasure): Promise<Companion[]> {
    const found = await explain({ ...request, measure: other.expression, by: [], expected: undefined }, ask).catch(
      (error: unknown) => {
        // Such as LAST(status), which is no number.
        if (!isProblem(error) || error.details.status !== 400) throw error;
      },
    );
    if (!found || found.actual === null || found.expected === null || (!found.actual && !found.expected)) return [];
    const figures = { actual: found.actual, expected: found.expected };
    const moved = found.finding === 'everywhere' && offBy(figures) >= limits.alongsideShareMin;
    return [{ ...other, ...figures, moved }];
  }
  return (await Promise.all(others.map(companionOf))).flat().sort((a, b) => offBy(b) - offBy(a));
}

function offBy({ actual, expected }: Pick<Companion, 'actual' | 'expected'>): number {
  return Math.abs(actual - expected) / Math.max(Math.abs(actual), Math.abs(expected)) || 0;
}
