import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { parseWith } from '@/lib/definitions/issues';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';

const search = z.strictObject({
  limit: z.coerce.number().int().min(1).max(limits.rejectedEventsMax).default(limits.rejectedEventsDefault),
});

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string }>('inspect', async ({ request, params }) => {
    const { limit } = parseWith(search, Object.fromEntries(new URL(request.url).searchParams));
    const { worker } = host();
    const [events, groups] = await Promise.all([
      worker.rejectedEvents(params.name, limit),
      worker.rejectedGroups(params.name),
    ]);
    return Response.json({ events, groups });
  }),
});
