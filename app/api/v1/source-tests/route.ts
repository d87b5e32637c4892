import { withAccess } from '@/app/_api/access';
import { readOneDefinition } from '@/app/_api/one-definition';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('edit', async ({ request }) =>
    Response.json(await host().worker.testSource(await readOneDefinition(request, 'source'))),
  ),
});
