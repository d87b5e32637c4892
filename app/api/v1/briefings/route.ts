import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { briefingsSeenBy } from '@/lib/control/briefings';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess('view', async ({ caller }) => {
    const seen = await briefingsSeenBy(caller);
    const briefings = seen.map(({ name, title = name, dashboard = null, every, onDemand = false }) => ({
      name,
      title,
      dashboard,
      every,
      onDemand,
    }));
    return Response.json({ briefings });
  }),
});
