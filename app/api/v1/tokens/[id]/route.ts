import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { deleteToken } from '@/lib/control/access/tokens';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ id: string }>('account', async ({ caller, params: { id } }) => {
    await deleteToken(id, caller);
    return Response.json({ deleted: true });
  }),
});
