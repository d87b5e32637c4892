import { withAccess } from '@/app/_api/access';
import { readText } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { applyDefinitions, exportDefinitions } from '@/lib/control/catalogue';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => {
    return new Response(await exportDefinitions(), { headers: { 'Content-Type': 'application/yaml; charset=utf-8' } });
  }),

  PUT: withAccess('edit', async ({ request, caller }) => {
    const basedOn = request.headers.get('if-match')?.replace(/^(W\/)?"|"$/g, '');
    const options = { reserveDemoNames: true, basedOn };
    const definitions = await applyDefinitions(await readText(request), caller.name, options);
    await host().worker.definitionsChanged();
    return Response.json({ definitions });
  }),
});
