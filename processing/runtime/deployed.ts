import { spreadOf, type Spread } from '@/lib/apps/spread';
import type { StoredDefinition } from '@/lib/control/catalogue';
import { readSetting, writeSetting } from '@/lib/control/settings';
import type { App } from '@/lib/definitions/app';
import { shortHash } from './runs';
import type { Services } from './services';

/** An app as this installation is to run it. */
export interface Deployed {
  id: string;
  app: App;
  /** Rises with each edit and each rebuild, so a worker can tell that what it holds is out of date. */
  number: number;
  /** A run with another fingerprint is not this app's any more. */
  fingerprint: string;
  mayDiscardHistory: boolean;
  shards: number;
  spread: Spread;
}

interface Rebuilds {
  count: number;
  /** Consent is for one version of the definition. */
  discardsAtVersion?: number;
}

const rebuildsOf = async (id: string): Promise<Rebuilds> =>
  JSON.parse((await readSetting(`rebuilds.${id}`)) ?? '{"count":0}') as Rebuilds;

export async function deploy(
  { installation, cluster }: Services,
  { id, definition: app, version }: StoredDefinition<App>,
): Promise<Deployed> {
  const { count, discardsAtVersion } = await rebuildsOf(id);
  // One worker gains nothing from shards.
  const shards = cluster ? (app.parallelism ?? 1) : 1;
  const effect = { ...app, description: undefined, parallelism: undefined, timeZone: undefined };
  return {
    id,
    app,
    number: version + count,
    fingerprint: shortHash([effect, app.timeZone ?? installation.timeZone, shards, count]),
    mayDiscardHistory: discardsAtVersion === version,
    shards,
    spread: shards > 1 ? (spreadOf(app) as Spread) : { by: 'partition' },
  };
}

export async function requestRebuild({ id, number }: Deployed, discardHistory: boolean): Promise<void> {
  const { count } = await rebuildsOf(id);
  const rebuilds: Rebuilds = { count: count + 1, discardsAtVersion: discardHistory ? number - count : undefined };
  await writeSetting(`rebuilds.${id}`, JSON.stringify(rebuilds));
}
