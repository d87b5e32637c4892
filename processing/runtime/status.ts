import type { StoredDefinition } from '@/lib/control/catalogue';
import { targetsOf, type App } from '@/lib/definitions/app';
import type { AppStatus } from '@/lib/link';
import { isoOrNull, parseSpan } from '@/lib/time/units';
import { timeAt } from '../engine/clock';
import { hasDueTimers } from '../engine/step';
import { distance } from '../topics/topic-log';
import { readHead } from './head';
import { fingerprintOf, runsOf } from './runs';
import type { Services } from './services';
import type { Supervised } from './supervised';

/** Read from the checkpoints, and so true of what is durable, whichever worker runs the app. */
export async function statusOf(
  services: Services,
  stored: StoredDefinition<App>,
  trouble: Supervised['trouble'],
): Promise<AppStatus> {
  const app = stored.definition;
  const now = Date.now();
  const ends = await services.topics.ends(app.ingress.topic);
  const [latest] = await runsOf(services.checkpoints, stored);
  const run = latest?.fingerprint === fingerprintOf(app, services) ? latest : undefined;
  const checkpoints = services.checkpoints.read(run?.id ?? 'not-started');
  const { progress, lastOutputs, marksPassed } = await readHead(checkpoints);

  const latenessMs = parseSpan(app.lateness)!.ms;
  const unread = distance(progress.offsets, ends);
  const isRebuilding = run ? marksPassed < run.marks.length : latest !== undefined;
  const isSettled =
    run &&
    !isRebuilding &&
    !hasDueTimers({ latenessMs }, progress, { behind: [], now }) &&
    (await checkpoints.isDelivered(lastOutputs));
  const arrivals = Object.values(progress.clock.partitions).map(({ lastArrival }) => lastArrival);
  return {
    name: app.name,
    topic: app.ingress.topic,
    state: isRebuilding ? 'rebuilding' : 'running',
    ...trouble,
    ...progress.counts,
    lag: Math.max(unread, isSettled ? 0 : 1),
    eventTime: isoOrNull(unread > 0 ? progress.clock.time : timeAt(progress.clock, latenessMs, now, [])),
    lastArrival: isoOrNull(arrivals.length > 0 ? Math.max(...arrivals) : null),
    datasets: targetsOf(app, 'dataset'),
    drops: progress.drops,
  };
}
