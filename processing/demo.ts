import definitions from '@/examples/orders/definitions.yaml';
import { applyDefinitions, deleteDefinitions, listDefinitions } from '@/lib/control/catalogue';
import { readSetting, writeSetting } from '@/lib/control/settings';
import { DEMO_PREFIX } from '@/lib/definitions/names';
import type { Fleet } from './runtime/fleet';
import type { TopicLog } from './topics/topic-log';

const OFFERED = 'demo.offered';

/** With no wish either way, only a first start gets the demo, so that once removed it stays away. */
export async function setUpDemo(wanted: boolean | undefined): Promise<void> {
  if (wanted ?? (await readSetting(OFFERED)) === undefined) await applyDefinitions(definitions, 'Streamgauge');
  await writeSetting(OFFERED, 'yes');
}

export async function removeDemo(fleet: Fleet, topics: TopicLog): Promise<void> {
  const all = (await listDefinitions()).map(({ definition }) => definition);
  await deleteDefinitions(all.filter(({ name }) => name.startsWith(DEMO_PREFIX)));
  await fleet.reconcile();
  for (const { name } of await topics.topics()) if (name.startsWith(DEMO_PREFIX)) await topics.empty(name);
}
