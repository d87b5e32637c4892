import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { changeAccess, removePerson } from '@/lib/control/access/people';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  PATCH: withAccess<{ email: string }>('administer', async ({ request, caller, params: { email } }) => {
    await changeAccess(email, await readJson(request), caller);
    return Response.json({ changed: true });
  }),

  DELETE: withAccess<{ email: string }>('administer', async ({ caller, params: { email } }) => {
    await removePerson(email, caller);
    return Response.json({ deleted: true });
  }),
});
