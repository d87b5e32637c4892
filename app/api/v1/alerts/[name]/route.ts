import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';
import { isoOrNull } from '@/lib/time/units';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods<{ name: string }>({
  GET: withAccess('inspect', async ({ params }) => {
    const status = await host().worker.alertStatus(params.name);
    return Response.json({ ...status, at: isoOrNull(status.at) });
  }),
});
