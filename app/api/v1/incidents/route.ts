import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { INCIDENT_STATES, countIncidents, listIncidents } from '@/lib/control/incidents';
import { parseWith } from '@/lib/definitions/issues';
import { definitionName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';
import { reply } from './reply';

const time = z.iso
  .datetime({ offset: true, error: 'Write a time such as 2026-05-04T09:00:00Z.' })
  .transform(Date.parse);

const filterSchema = z
  .strictObject({
    state: z.enum(INCIDENT_STATES),
    dataset: definitionName,
    alert: definitionName,
    assignee: z.email(),
    from: time,
    to: time,
    limit: z.coerce.number().int().min(1).max(limits.incidentsListedMax),
  })
  .partial();

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('view', async ({ request, caller }) => {
    const { dataset, ...rest } = parseWith(filterSchema, Object.fromEntries(new URL(request.url).searchParams));
    const filter = { ...rest, datasets: dataset === undefined ? undefined : [dataset] };
    return reply({ total: await countIncidents(caller, filter), incidents: await listIncidents(caller, filter) });
  }),
});
