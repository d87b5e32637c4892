import type { Caller } from '@/lib/control/access/rights';
import { withBriefings } from '@/lib/control/briefings';
import { control } from '@/lib/control/connection';

export const namesIn = (json: string): string[] => JSON.parse(json) as string[];

/** What a person may do now. It is read at each call, so a change needs no new sign-in. */
export async function callerOfUser(id: string): Promise<Omit<Caller, 'via'> | null> {
  const user = await control().user.findUnique({ where: { id } });
  if (!user) return null;
  const person = { name: user.email, role: user.role, userId: id };
  if (!user.limited) return person;

  const teams = await control().team.findMany({ where: { members: { some: { userId: id } } }, orderBy: { id: 'asc' } });
  return withBriefings({
    ...person,
    datasets: [...new Set(teams.flatMap(({ datasets }) => namesIn(datasets)))],
    dashboards: [...new Set(teams.flatMap(({ dashboards }) => namesIn(dashboards)))],
  });
}
