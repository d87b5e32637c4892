import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string }>('inspect', async ({ params }) =>
    Response.json(await host().worker.sourceStatus(params.name)),
  ),
});
