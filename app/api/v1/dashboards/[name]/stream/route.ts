import { withAccess } from '@/app/_api/access';
import { eventStream } from '@/app/_feeds/event-stream';
import { follow } from '@/app/_feeds/follow';
import { dashboardNamed, exactShowingOf } from '@/app/_feeds/showing';
import { limits } from '@/lib/limits';

export const GET = withAccess<{ name: string }>('view', async ({ request, caller, params: { name } }) => {
  const followed = {
    load: () => dashboardNamed(name, caller),
    scope: caller,
    params: new URL(request.url).searchParams,
  };
  // A mistake is told by the status, while there is still one to give.
  await exactShowingOf(await followed.load(), followed.params);
  return eventStream(request, limits.streamLifeMs, (signal) => follow(followed, signal));
});
