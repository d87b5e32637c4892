import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { deleteDefinitions, getDefinition } from '@/lib/control/catalogue';
import { isKind } from '@/lib/definitions/kinds';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ kind: string; name: string }>('inspect', async ({ params: { kind, name } }) => {
    const stored = isKind(kind) ? await getDefinition(kind, name) : undefined;
    if (!stored) throw new Problem(404, `There is no ${kind} named “${name}”.`);
    return new Response(stored.source, {
      headers: { 'Content-Type': 'application/yaml; charset=utf-8', ETag: `"${stored.revision}"` },
    });
  }),

  DELETE: withAccess<{ kind: string; name: string }>('edit', async ({ params: { kind, name } }) => {
    if ((await deleteDefinitions([{ kind, name }])) === 0)
      throw new Problem(404, `There is no ${kind} named “${name}”.`);
    await host().worker.definitionsChanged();
    return Response.json({ deleted: true });
  }),
});
