import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { audit } from '@/lib/control/audit';
import { capsSchema, describeModelUse, writeCaps } from '@/lib/control/model-use';
import { parseWith } from '@/lib/definitions/issues';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => Response.json(await describeModelUse())),

  PUT: withAccess('administer', async ({ request, caller }) => {
    const caps = parseWith(capsSchema, await readJson(request));
    await writeCaps(caps);
    await audit(caller, 'ai.cap', undefined, caps);
    return Response.json(await describeModelUse());
  }),
});
