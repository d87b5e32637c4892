import { problemResponse } from '@/app/_api/errors';
import { methods } from '@/app/_api/methods';
import { host } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  // The one call that is open to all.
  GET: async () =>
    host().worker.isReady()
      ? Response.json({ status: 'ready' })
      : problemResponse(new Problem(503, 'The worker is starting.')),
});
