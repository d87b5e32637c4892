import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { addressOf } from '@/lib/definitions/app';
import { parseWith } from '@/lib/definitions/issues';
import { definitionName, topicName } from '@/lib/definitions/names';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';

const search = z.strictObject({
  topic: topicName,
  connection: definitionName.optional(),
  from: z.enum(['latest', 'earliest']).optional(),
  limit: z.coerce.number().int().min(1).max(limits.topicPageEventsMax).optional(),
  cursor: z.string().optional(),
  search: z.string().optional(),
});

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ topic: string }>('inspect', async ({ request, params }) => {
    const wanted = parseWith(search, { ...Object.fromEntries(new URL(request.url).searchParams), ...params });
    return Response.json(await host().worker.readTopic({ ...wanted, topic: addressOf(wanted)! }));
  }),
});
