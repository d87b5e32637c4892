import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { deleteTeam, saveTeam } from '@/lib/control/access/teams';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  PUT: withAccess<{ id: string }>('administer', async ({ request, caller, params: { id } }) =>
    Response.json({ id: await saveTeam(await readJson(request), caller, id) }),
  ),

  DELETE: withAccess<{ id: string }>('administer', async ({ caller, params: { id } }) => {
    await deleteTeam(id, caller);
    return Response.json({ deleted: true });
  }),
});
