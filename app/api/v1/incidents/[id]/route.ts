import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { getIncident } from '@/lib/control/incidents';
import { reply } from '../reply';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods<{ id: string }>({
  GET: withAccess('view', async ({ caller, params }) => reply(await getIncident(caller, params.id))),
});
