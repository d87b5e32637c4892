import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { findPerson } from '@/app/_api/erasures';
import { methods } from '@/app/_api/methods';

// A POST, so that the value is in no address, and so in no proxy's log.
export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('administer', async ({ request }) => Response.json(await findPerson(await readJson(request)))),
});
