import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { workerFor } from '@/app/_api/figures';
import { methods } from '@/app/_api/methods';
import { parseWith } from '@/lib/definitions/issues';
import { querySchema } from '@/lib/query/schema';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('view', async ({ request, caller }) => {
    const query = parseWith(querySchema, await readJson(request));
    return Response.json(await workerFor(caller).query(query));
  }),
});
