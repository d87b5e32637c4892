import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess<{ topic: string; id: string }>('send', async ({ params: { topic, id } }) => {
    await host().worker.finishImport(topic, id);
    return Response.json({ finished: id });
  }),
});
