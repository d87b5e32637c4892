import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { listSecrets } from '@/lib/control/secrets';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ secrets: await listSecrets() })),
});
