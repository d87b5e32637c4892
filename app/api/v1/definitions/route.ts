import { withAccess } from '@/app/_api/access';
import { readText } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { changeOptionsOf } from '@/app/api/v1/definitions/change-options';
import { exportDefinitions } from '@/lib/control/catalogue';
import { changeDefinitions } from '@/lib/control/changes';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('inspect', async () => {
    return new Response(await exportDefinitions(), { headers: { 'Content-Type': 'application/yaml; charset=utf-8' } });
  }),

  PUT: withAccess('edit', async ({ request, caller }) => {
    return Response.json(await changeDefinitions(await readText(request), caller, changeOptionsOf(request)));
  }),
});
