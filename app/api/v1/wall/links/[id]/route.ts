import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { deleteWallLink } from '@/lib/control/access/wall-links';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ id: string }>('administer', async ({ caller, params: { id } }) => {
    await deleteWallLink(id, caller);
    return Response.json({ deleted: true });
  }),
});
