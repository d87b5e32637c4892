import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { listTeams, saveTeam } from '@/lib/control/access/teams';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ teams: await listTeams() })),

  POST: withAccess('administer', async ({ request, caller }) =>
    Response.json({ id: await saveTeam(await readJson(request), caller) }, { status: 201 }),
  ),
});
