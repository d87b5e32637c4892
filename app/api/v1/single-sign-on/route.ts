import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { deleteProvider, describeProvider, saveProvider } from '@/lib/control/access/provider';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ provider: (await describeProvider()) ?? null })),

  PUT: withAccess('administer', async ({ request, caller }) => {
    await saveProvider(await readJson(request), caller);
    return Response.json({ provider: await describeProvider() });
  }),

  DELETE: withAccess('administer', async ({ caller }) => {
    await deleteProvider(caller);
    return Response.json({ deleted: true });
  }),
});
