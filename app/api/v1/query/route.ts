import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { parseWith } from '@/lib/definitions/issues';
import { host } from '@/lib/link';
import { querySchema } from '@/lib/query/schema';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('view', async ({ request }) => {
    const query = parseWith(querySchema, await readJson(request));
    return Response.json(await host().worker.query(query));
  }),
});
