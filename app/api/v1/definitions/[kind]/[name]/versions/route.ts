import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { listVersions } from '@/lib/control/catalogue';
import { definitionNamed } from '@/lib/control/changes';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ kind: string; name: string }>('inspect', async ({ params: { kind, name } }) => {
    return Response.json({ versions: await listVersions((await definitionNamed(kind, name)).id) });
  }),
});
