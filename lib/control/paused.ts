import { control } from '@/lib/control/connection';
import { readSetting, writeSetting } from '@/lib/control/settings';

const PREFIX = 'paused.';

/** These all take a definition's id. */
export async function isPaused(id: string): Promise<boolean> {
  return (await readSetting(PREFIX + id)) !== undefined;
}

export async function listPaused(): Promise<Set<string>> {
  const rows = await control().setting.findMany({ where: { name: { startsWith: PREFIX } } });
  return new Set(rows.map(({ name }) => name.slice(PREFIX.length)));
}

export async function storePaused(id: string, paused: boolean): Promise<void> {
  if (paused) await writeSetting(PREFIX + id, new Date().toISOString());
  else await control().setting.deleteMany({ where: { name: PREFIX + id } });
}
