import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { issueResetLink } from '@/lib/control/access/links';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess<{ email: string }>('administer', async ({ caller, params: { email } }) =>
    Response.json(await issueResetLink(email, caller, host().url), { status: 201 }),
  ),
});
