import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { actOnIncident } from '@/lib/control/incidents';
import { reply } from '../../reply';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods<{ id: string }>({
  POST: withAccess('view', async ({ request, caller, params }) =>
    reply(await actOnIncident(caller, params.id, await readJson(request))),
  ),
});
