import { isDeepStrictEqual } from 'node:util';
import { withAccess } from '@/app/_api/access';
import { eventStream } from '@/app/api/v1/dashboards/[name]/stream/event-stream';
import { getDefinition } from '@/lib/control/catalogue';
import { dashboardFeed } from '@/lib/dashboards/feed';
import { isProvisional, resolveView, type View } from '@/lib/dashboards/view';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const GET = withAccess<{ name: string }>('view', async ({ request, params: { name } }) => {
  const dashboard = (await getDefinition('dashboard', name))?.definition;
  if (!dashboard) throw new Problem(404, `There is no dashboard named “${name}”.`);

  const { worker, timeZone } = host();
  const { searchParams } = new URL(request.url);
  const currentView = async (): Promise<View> =>
    resolveView(dashboard, searchParams, { datasets: await worker.datasets(), timeZone, now: Date.now() });
  const view = await currentView();

  const isCurrent = async (): Promise<boolean> =>
    isDeepStrictEqual(dashboard, (await getDefinition('dashboard', name))?.definition) &&
    (!isProvisional(view, dashboard) || !worker.isReady() || isDeepStrictEqual(view, await currentView()));

  return eventStream(request, limits.streamLifeMs, (signal) =>
    dashboardFeed(dashboard, view, { worker, isCurrent, signal }),
  );
});
