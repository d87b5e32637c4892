import { control } from '@/lib/control/connection';
import { readSetting, writeSetting } from '@/lib/control/settings';

const [PREFIX, RESUMED] = ['paused.', 'resumed.'];

/** These all take a definition's id. */
export async function isPaused(id: string): Promise<boolean> {
  return (await readSetting(PREFIX + id)) !== undefined;
}

export async function listPaused(): Promise<Set<string>> {
  const rows = await control().setting.findMany({ where: { name: { startsWith: PREFIX } } });
  return new Set(rows.map(({ name }) => name.slice(PREFIX.length)));
}

export async function storePaused(id: string, paused: boolean): Promise<void> {
  if (paused) return writeSetting(PREFIX + id, new Date().toISOString());
  if (await isPaused(id)) await writeSetting(RESUMED + id, String(Date.now()));
  await control().setting.deleteMany({ where: { name: PREFIX + id } });
}

/** When its last pause ended, or 0. */
export async function resumedAt(id: string): Promise<number> {
  return Number((await readSetting(RESUMED + id)) ?? 0);
}
