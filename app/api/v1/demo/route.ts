import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { audit } from '@/lib/control/audit';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess('edit', async ({ caller }) => {
    await host().worker.removeDemo();
    await audit(caller, 'demo.remove');
    return Response.json({ deleted: true });
  }),
});
