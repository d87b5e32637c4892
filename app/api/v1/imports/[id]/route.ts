import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  DELETE: withAccess<{ id: string }>('edit', async ({ request, params, caller }) => {
    const says = (name: string): boolean => new URL(request.url).searchParams.get(name) === 'true';
    const options = { discardHistory: says('discardHistory'), dryRun: says('dryRun') };
    return Response.json(await host().worker.undoImport(params.id, caller, options));
  }),
});
