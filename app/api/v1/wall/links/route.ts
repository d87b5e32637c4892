import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { createWallLink } from '@/app/_api/wall';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('administer', async ({ request, caller }) =>
    Response.json(await createWallLink(await readJson(request), caller), { status: 201 }),
  ),
});
