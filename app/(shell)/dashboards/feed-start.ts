import type { FeedStart } from '@/app/_tiles/use-feed';
import type { Dashboard } from '@/lib/dashboards/schema';
import { resolveView } from '@/lib/dashboards/view';
import { host } from '@/lib/link';
import { isProblem } from '@/lib/problem';

/** A URL that makes no sense gives the usual range, and a `fault` that says why. */
export async function feedStart(
  dashboard: Dashboard,
  params = new URLSearchParams(),
): Promise<FeedStart & { fault?: string }> {
  const { worker, timeZone } = host();
  const surroundings = { datasets: await worker.datasets(), timeZone, now: Date.now() };
  try {
    return { dashboard, view: resolveView(dashboard, params, surroundings), search: params.toString() };
  } catch (error) {
    if (!isProblem(error)) throw error;
    const view = resolveView(dashboard, new URLSearchParams(), surroundings);
    return { dashboard, view, search: '', fault: error.message };
  }
}
