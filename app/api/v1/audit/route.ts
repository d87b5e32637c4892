import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { readAuditLog } from '@/lib/control/access/audit-log';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('administer', async ({ request }) =>
    Response.json(await readAuditLog(Object.fromEntries(new URL(request.url).searchParams))),
  ),
});
