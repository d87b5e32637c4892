import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { revokeInvitation } from '@/lib/control/access/links';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ email: string }>('administer', async ({ caller, params: { email } }) => {
    await revokeInvitation(email, caller);
    return Response.json({ deleted: true });
  }),
});
