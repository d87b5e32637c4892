import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess('edit', async () => {
    await host().worker.removeDemo();
    return Response.json({ deleted: true });
  }),
});
