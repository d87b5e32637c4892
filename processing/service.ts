import { listDefinitions, type StoredDefinition } from '@/lib/control/catalogue';
import { installationSecret } from '@/lib/control/settings';
import type { App } from '@/lib/definitions/app';
import type { LiveUpdate, SendOptions, SendResult, WorkerCalls } from '@/lib/link';
import { suggest } from '@/lib/nearest';
import { Problem, isProblem, toProblemDetails, type ProblemDetails } from '@/lib/problem';
import type { Query } from '@/lib/query/schema';
import { removeDemo } from './demo';
import { keyedHash } from './hash';
import { LiveQueries } from './live/live-queries';
import { log } from './log';
import { closeParts, type Parts } from './parts';
import { answerQuery, describeDatasets } from './queries';
import { Fleet } from './runtime/fleet';
import { readRejected } from './runtime/rejected';
import { runsOf } from './runtime/runs';
import type { Services } from './runtime/services';
import { statusOf } from './runtime/status';
import type { EventBlock } from './topics/topic-log';

export interface ServiceCalls extends WorkerCalls {
  append(topic: string, blocks: EventBlock[], options: SendOptions): Promise<SendResult>;
}

export interface Service {
  calls: ServiceCalls;
  live: LiveQueries;
  stop(): Promise<void>;
}

export function logged(error: unknown): ProblemDetails {
  if (!isProblem(error)) log.error({ err: error }, 'A call failed.');
  return toProblemDetails(error);
}

/** All that a worker does, over open parts and an open control database. */
export async function startService(parts: Parts, timeZone: string): Promise<Service> {
  const secret = process.env.STREAMGAUGE_HASH_SECRET || (await installationSecret('hash'));
  const live = new LiveQueries((query: Query): Promise<LiveUpdate> =>
    calls.query(query).then(
      (result) => ({ result }),
      (error: unknown) => ({ problem: logged(error) }),
    ),
  );
  const services: Services = {
    ...parts,
    installation: { timeZone, hash: keyedHash(secret) },
    datasetChanged: (name) => live.changed(name),
  };

  let apps: StoredDefinition<App>[] = [];
  const fleet = new Fleet(services, async () => {
    const definitions = await listDefinitions();
    apps = definitions.filter((stored): stored is StoredDefinition<App> => stored.definition.kind === 'app');
    return definitions;
  });
  const definitions = (): App[] => apps.map(({ definition }) => definition);

  function appNamed(name: string): StoredDefinition<App> {
    const app = apps.find(({ definition }) => definition.name === name);
    if (!app)
      throw new Problem(
        404,
        `There is no app “${name}”.${suggest(
          name,
          definitions().map((known) => known.name),
        )}`,
      );
    return app;
  }

  const calls: ServiceCalls = {
    definitionsChanged: () => fleet.reconcile(),
    append: (topic, blocks, options) => parts.topics.append(topic, blocks, options),
    appStatus: async (name) => statusOf(services, appNamed(name), fleet.troubleOf(appNamed(name))),
    appStatuses: () => Promise.all(apps.map((app) => statusOf(services, app, fleet.troubleOf(app)))),
    async rejectedEvents(name, limit) {
      const [run] = await runsOf(parts.checkpoints, appNamed(name));
      return run ? readRejected(parts.checkpoints.read(run.id), limit) : [];
    },
    query: (query) => answerQuery(services, definitions(), query),
    datasets: () => describeDatasets(services, definitions()),
    topics: () => parts.topics.topics(),
    removeDemo: () => removeDemo(fleet, parts.topics),
  };
  await fleet.reconcile();

  async function stop(): Promise<void> {
    await fleet.stop();
    await closeParts(parts);
  }
  return { calls, live, stop };
}
