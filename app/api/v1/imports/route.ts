import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { listImports } from '@/lib/control/imports';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => Response.json({ imports: await listImports() })),
});
