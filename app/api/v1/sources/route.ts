import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => {
    const { worker } = host();
    return Response.json({ sources: await worker.sourceStatuses(), leftSlots: await worker.leftSlots() });
  }),
});
