import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess<{ name: string }>('inspect', async ({ request, params }) => {
    const search = new URL(request.url).searchParams;
    const key = search.getAll('key').map((part) => (part === '' ? null : part));
    return Response.json({ operations: await host().worker.keyState(params.name, search.get('context') ?? '', key) });
  }),
});
