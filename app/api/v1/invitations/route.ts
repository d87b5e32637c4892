import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { invite, listInvitations } from '@/lib/control/access/links';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ invitations: await listInvitations() })),

  POST: withAccess('administer', async ({ request, caller }) =>
    Response.json(await invite(await readJson(request), caller, host().url), { status: 201 }),
  ),
});
