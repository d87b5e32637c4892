import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { listPeople } from '@/lib/control/access/people';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async () => Response.json({ people: await listPeople() })),
});
