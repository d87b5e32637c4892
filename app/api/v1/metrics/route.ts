import { withAccess } from '@/app/_api/access';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';
import { METRICS_TYPE } from '@/lib/readiness';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  GET: withAccess(
    'inspect',
    async () => new Response(await host().worker.metrics(), { headers: { 'Content-Type': METRICS_TYPE } }),
  ),
});
