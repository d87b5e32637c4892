import { LRUCache } from 'lru-cache';
import type { BuilderKit } from '@/app/(shell)/_builder/builder';
import { datasetChoices, definitionChoices } from '@/app/(shell)/_editor/kit';
import { shapeOf } from '@/lib/definitions/shape-of';
import { listDefinitions } from '@/lib/control/catalogue';
import { type Profile, profileOf } from '@/lib/dashboards/drafting/profile';
import { dashboardSchema } from '@/lib/dashboards/schema';
import { host } from '@/lib/link';
import { MINUTE } from '@/lib/time/units';

/** A profile counts every field's values, and each new tile asks for one. */
const profiles = new LRUCache<string, Profile>({ max: 20, ttl: 5 * MINUTE });

export async function builderKit(): Promise<BuilderKit> {
  const datasets = await datasetChoices();
  const definitions = await definitionChoices();
  const taken = definitions.filter(({ kind }) => kind === 'dashboard').map(({ name }) => name);
  return { shape: shapeOf(dashboardSchema), datasets, definitions, taken, timeZone: host().timeZone };
}

/** A dataset that no app writes yet is taken as empty. */
export async function profileNamed(name: string): Promise<Profile> {
  const { worker } = host();
  const dataset = (await worker.datasets()).find((each) => each.name === name);
  if (!dataset?.rows)
    return { name, rows: 0, from: null, to: null, ...dataset, fields: [], record: 'event', ends: false };
  const apps = (await listDefinitions('app')).map(({ definition }) => definition);
  // A dataset that has doubled, as during an import, may look different.
  const key = JSON.stringify([name, dataset.fields, dataset.measures, Math.floor(Math.log2(dataset.rows))]);
  const profile = profiles.get(key) ?? (await profileOf(dataset, apps, (query) => worker.query(query)));
  if (!profiles.has(key)) profiles.set(key, profile);
  return profile;
}
