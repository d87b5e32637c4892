import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { deleteWallLink } from '@/lib/control/access/wall-links';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ id: string }>('administer', async ({ params: { id } }) => {
    if (!(await deleteWallLink(id))) throw new Problem(404, 'There is no such wall link.');
    return Response.json({ deleted: true });
  }),
});
