import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { audit } from '@/lib/control/audit';
import { parseWith } from '@/lib/definitions/issues';
import { host } from '@/lib/link';

const search = z.strictObject({ discardHistory: z.stringbool().default(false) });

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess<{ name: string }>('edit', async ({ request, caller, params }) => {
    const { discardHistory } = parseWith(search, Object.fromEntries(new URL(request.url).searchParams));
    await host().worker.rebuild(params.name, discardHistory);
    await audit(caller, 'app.rebuild', params.name, { discardHistory });
    return Response.json(await host().worker.appStatus(params.name));
  }),
});
