import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { deleteDefinitions } from '@/lib/control/catalogue';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ kind: string; name: string }>('edit', async ({ params: { kind, name } }) => {
    if ((await deleteDefinitions([{ kind, name }])) === 0)
      throw new Problem(404, `There is no ${kind} named “${name}”.`);
    await host().worker.definitionsChanged();
    return Response.json({ deleted: true });
  }),
});
