import { refuseWith, type Route } from '@/app/_api/access';
import { Problem } from '@/lib/problem';

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE' | 'OPTIONS';

/** Adds a 405 with problem details for each method left out, where Next.js would send an empty reply. */
export function methods<Params>(routes: Partial<Record<Method, Route<Params>>>): Record<Method, Route<Params>> {
  const allowed = Object.keys(routes);
  const refuse = refuseWith(
    ({ method }) => new Problem(405, `This path takes ${allowed.join(' or ')}, not ${method}.`),
    { Allow: allowed.join(', ') },
  );
  return { GET: refuse, POST: refuse, PUT: refuse, PATCH: refuse, DELETE: refuse, OPTIONS: refuse, ...routes };
}
