import { compileApp } from '@/lib/apps/compile';
import type { Program } from '@/lib/apps/program';
import { spreadOf, type Spread } from '@/lib/apps/spread';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { inputsOf, type App } from '@/lib/definitions/app';
import { distance } from '../topics/topic-log';
import type { Reading } from './inputs';
import { ordersOf, type Orders } from './orders';
import { positionOf } from './positions';
import { currentReplays, type Replay } from './replays';
import { shortHash, type AppRun } from './runs';
import type { Services } from './services';

/** An app as this installation is to run it. */
export interface Deployed extends Reading {
  id: string;
  app: App;
  /** Rises with each edit and each rebuild, so a worker can tell that what it holds is out of date. */
  number: number;
  effect: string;
  /** A run with another fingerprint is not this app's any more. */
  fingerprint: string;
  /** An app upstream has been rebuilt, and this one is to follow once it has read what the earlier runs sent. */
  isToFollow: boolean;
  orders: Orders;
  shards: number;
  spread: Spread;
}

// One worker gains nothing from shards.
const shardsOf = ({ cluster }: Services, app: App): number => (cluster ? (app.parallelism ?? 1) : 1);

export function effectOf(services: Services, app: App, rebuilds: number): string {
  const deciding = { ...app, name: undefined, description: undefined, parallelism: undefined, timeZone: undefined };
  return shortHash([deciding, app.timeZone ?? services.installation.timeZone, shardsOf(services, app), rebuilds]);
}

export async function deploy(
  services: Services,
  { id, definition: app, version }: Pick<StoredDefinition<App>, 'id' | 'definition' | 'version'>,
  run: AppRun | undefined,
  replays: Replay[],
): Promise<Deployed> {
  const orders = await ordersOf(id);
  const reads = inputsOf(app);
  const offered = currentReplays(replays).filter(({ topic }) => reads.includes(topic));
  // What is in a replay sends nothing outside, so whatever the app has not yet read of the original never would.
  let isToFollow = false;
  for (const { topic, replay, ends } of offered) {
    if (!run?.reads.includes(topic) || run.feeds.some((feed) => feed.replay === replay)) continue;
    isToFollow ||= distance(await positionOf(services, run, topic), ends!) > 0;
  }
  const feeds = (isToFollow ? run!.feeds.filter(({ topic }) => reads.includes(topic)) : offered).map(
    ({ topic, replay, supersedes }) => ({ topic, replay, supersedes }),
  );
  const effect = effectOf(services, app, orders.rebuilds);
  const shards = shardsOf(services, app);
  return {
    id,
    app,
    reads,
    feeds,
    number: version + orders.rebuilds,
    effect,
    fingerprint: shortHash([effect, feeds]),
    isToFollow,
    orders,
    shards,
    spread: shards > 1 ? (spreadOf(app) as Spread) : { by: 'partition' },
  };
}

const programs = new WeakMap<App, Program>();

export function programOf({ installation }: Services, app: App): Program {
  if (!programs.has(app)) programs.set(app, compileApp(app, installation));
  return programs.get(app)!;
}
