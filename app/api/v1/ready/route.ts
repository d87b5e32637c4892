import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';
import { requireAllReady } from '@/lib/readiness';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => Response.json(requireAllReady(await host().worker.readiness()))),
});
