import type { FilterField } from '@/app/(shell)/dashboards/[name]/_bar/explore-bar';
import { listDefinitions } from '@/lib/control/catalogue';
import { type CaseKind, caseKindsOf } from '@/lib/dashboards/cases';
import { isBookkeeping } from '@/lib/dashboards/fields';
import { host } from '@/lib/link';

export async function caseKinds(): Promise<CaseKind[]> {
  return caseKindsOf((await listDefinitions('app')).map(({ definition }) => definition));
}

/** Each field once, with the first of these datasets that has it. Times are left to the range. */
export async function filterFieldsOf(names: string[]): Promise<FilterField[]> {
  const datasets = await host().worker.datasets();
  const all = names.flatMap((dataset) =>
    (datasets.find(({ name }) => name === dataset)?.fields ?? [])
      .filter(({ name, types }) => !isBookkeeping(name) && types.some((type) => type !== 'time' && type !== 'list'))
      .map(({ name }) => ({ field: name, dataset })),
  );
  return all
    .filter(({ field }, index) => all.findIndex((other) => other.field === field) === index)
    .toSorted(
      (a, b) => Number(a.field.startsWith('_')) - Number(b.field.startsWith('_')) || a.field.localeCompare(b.field),
    );
}
