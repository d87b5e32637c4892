import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { audit } from '@/lib/control/audit';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess<{ name: string }>('edit', async ({ caller, params: { name } }) => {
    await host().worker.replayRejected(name);
    await audit(caller, 'app.replay', name);
    return Response.json(await host().worker.appStatus(name));
  }),
});
