import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { issueToken, listTokens } from '@/lib/control/access/tokens';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('account', async ({ caller }) => Response.json({ tokens: await listTokens(caller) })),

  POST: withAccess('account', async ({ request, caller }) =>
    Response.json(await issueToken(await readJson(request), caller), { status: 201 }),
  ),
});
