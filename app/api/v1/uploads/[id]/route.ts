import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { bodyChunks } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { parseWith } from '@/lib/definitions/issues';
import { host } from '@/lib/link';

const search = z.object({ offset: z.coerce.number().int().min(0).default(0) });

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  PUT: withAccess<{ id: string }>('edit', async ({ request, params, caller }) => {
    let { offset } = parseWith(search, Object.fromEntries(new URL(request.url).searchParams));
    for await (const bytes of bodyChunks(request)) {
      await host().worker.addToUpload(params.id, caller.name, offset, bytes);
      offset += bytes.length;
    }
    return Response.json({ offset });
  }),

  DELETE: withAccess<{ id: string }>('edit', async ({ params, caller }) => {
    await host().worker.endUpload(params.id, caller.name);
    return Response.json({ deleted: params.id });
  }),
});
