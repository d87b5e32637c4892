import type { Finding } from '@/lib/alerts/incident';
import { control } from '@/lib/control/connection';
import { markIncidents } from '@/lib/control/incidents';
import { nameOfField } from '@/lib/dashboards/fields';
import type { Person } from './person';

const PAGE = 200;

/** An incident that was split or explained by a chosen field keeps its figures, and loses the value. Says how many. */
export async function eraseFromIncidents(person: Person): Promise<number> {
  const { incident } = control();
  const blank = (_name: string, value: unknown): unknown => (typeof value === 'string' ? person.blankIn(value) : value);
  let changed = 0;
  for (let after = ''; ;) {
    const page = await incident.findMany({ where: { id: { gt: after } }, orderBy: { id: 'asc' }, take: PAGE });
    if (page.length === 0) break;
    after = page.at(-1)!.id;
    for (const { id, finding } of page) {
      const found = JSON.parse(finding) as Finding;
      const fields = [...found.watched.by, ...(found.causes?.by ?? [])];
      if (!fields.some((field) => person.isChosen(nameOfField(field)))) continue;
      const blanked = JSON.stringify({ ...(JSON.parse(finding, blank) as Finding), id: found.id });
      // Its alert may have written it anew meanwhile.
      if (blanked !== finding)
        changed += (await incident.updateMany({ where: { id, finding }, data: { finding: blanked } })).count;
    }
  }
  if (changed > 0) await markIncidents();
  return changed;
}
