import { withAccess } from '@/app/_api/access';
import { getDefinition } from '@/lib/control/catalogue';
import { dashboardFeed } from '@/lib/dashboards/feed';
import { resolveView } from '@/lib/dashboards/view';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';
import { eventStream } from './event-stream';

export const GET = withAccess<{ name: string }>('view', async ({ request, params: { name } }) => {
  const stored = await getDefinition('dashboard', name);
  if (!stored) throw new Problem(404, `There is no dashboard named “${name}”.`);

  const { worker, timeZone } = host();
  const surroundings = { datasets: await worker.datasets(), timeZone, now: Date.now() };
  const view = resolveView(stored.definition, new URL(request.url).searchParams, surroundings);

  async function isCurrent(): Promise<boolean> {
    const latest = await getDefinition('dashboard', name);
    return latest?.id === stored?.id && latest?.version === stored?.version;
  }

  return eventStream(request, limits.streamLifeMs, (signal) =>
    dashboardFeed(stored.definition, view, { worker, isCurrent, signal }),
  );
});
