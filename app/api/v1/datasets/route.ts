import { withAccess } from '@/app/_api/access';
import { workerFor } from '@/app/_api/figures';
import { methods } from '@/app/_api/methods';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('view', async ({ caller }) => Response.json({ datasets: await workerFor(caller).datasets() })),
});
