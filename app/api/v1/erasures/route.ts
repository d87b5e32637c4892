import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { erasePerson } from '@/app/_api/erasures';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ erasures: await host().worker.erasures() })),
  POST: withAccess('administer', async ({ request, caller }) =>
    Response.json(await erasePerson(await readJson(request), caller), { status: 202 }),
  ),
});
