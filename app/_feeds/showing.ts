import type { Scope } from '@/lib/control/access/rights';
import { dashboardSeenBy } from '@/lib/control/access/sight';
import type { Showing } from '@/lib/dashboards/messages';
import type { Dashboard } from '@/lib/dashboards/schema';
import { resolveView } from '@/lib/dashboards/view';
import { host } from '@/lib/link';
import { isProblem, Problem } from '@/lib/problem';

export async function dashboardNamed(name: string, scope: Scope): Promise<Dashboard> {
  const dashboard = await dashboardSeenBy(scope, name);
  if (!dashboard) throw new Problem(404, `There is no dashboard named “${name}”.`);
  return dashboard;
}

/** A URL that makes no sense gives the usual view, and a `fault` that says why. */
export async function showingOf(dashboard: Dashboard, params = new URLSearchParams()): Promise<Showing> {
  const { worker, timeZone } = host();
  const surroundings = { datasets: await worker.datasets(), timeZone, now: Date.now() };
  try {
    return { dashboard, view: resolveView(dashboard, params, surroundings) };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { dashboard, view: resolveView(dashboard, new URLSearchParams(), surroundings), fault: error.message };
  }
}

/** For callers that must not get another view than they asked for. */
export async function exactShowingOf(dashboard: Dashboard, params: URLSearchParams): Promise<Showing> {
  const showing = await showingOf(dashboard, params);
  if (showing.fault) throw new Problem(400, showing.fault);
  return showing;
}
