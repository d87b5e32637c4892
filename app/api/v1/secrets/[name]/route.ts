import { withAccess } from '@/app/_api/access';
import { readText } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { deleteSecret, storeSecret } from '@/lib/control/secrets';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  // The body is the secret itself. An error from parsing JSON would quote it.
  PUT: withAccess<{ name: string }>('administer', async ({ request, caller, params: { name } }) => {
    await storeSecret(name, await readText(request), caller);
    return Response.json({ stored: true });
  }),

  DELETE: withAccess<{ name: string }>('administer', async ({ caller, params: { name } }) => {
    await deleteSecret(name, caller);
    return Response.json({ deleted: true });
  }),
});
