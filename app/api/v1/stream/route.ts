import { z } from 'zod';
import { withAccess } from '@/app/_api/access';
import { readJson } from '@/app/_api/body';
import { methods } from '@/app/_api/methods';
import { type Followed, sharedStream } from '@/app/_feeds/follow';
import { readFeeds } from '@/app/_feeds/requests';
import { dashboardNamed } from '@/app/_feeds/showing';
import type { Dashboard } from '@/lib/dashboards/schema';
import { loadDefinitions } from '@/lib/definitions/load';

const feed = z.union([
  z.strictObject({ name: z.string(), search: z.string() }),
  // Read later, so that one tab's bad draft ends its own feed and no other's.
  z.strictObject({ draft: z.looseObject({}) }),
]);

function followed(request: z.infer<typeof feed>): Followed {
  if ('name' in request)
    return { load: () => dashboardNamed(request.name), params: new URLSearchParams(request.search) };
  let draft: Dashboard | undefined;
  const text = JSON.stringify({ ...request.draft, kind: 'dashboard' });
  return { load: async () => (draft ??= loadDefinitions(text)[0].definition as Dashboard) };
}

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = methods({
  POST: withAccess('view', async ({ request }) => {
    const feeds = readFeeds(feed, await readJson(request));
    return sharedStream(
      request,
      feeds.map(([key, each]) => [key, followed(each)]),
    );
  }),
});
