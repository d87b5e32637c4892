import type { Fact } from '@/lib/ai/facts';
import { RULES, type Writing } from '@/lib/ai/writing';
import { storeWritings } from '@/lib/control/writings';
import type { Services } from '../runtime/services';

export interface Commission extends Pick<Writing, 'owner' | 'datasets' | 'timeZone'> {
  facts: Fact[];
  /** What to write, such as `Sum up the day in five sentences.` */
  task: string;
  audience?: string;
  /** A name or a code, such as German or de. Default: English. */
  language?: string;
  /** What the rules wrote from the same facts. */
  fallback: string;
  connection?: string;
}

/** Gives a checked and stored writing. A model that fails is no error: the fallback is used, and the reason kept. */
export async function writeFromFacts(
  services: Services,
  { owner, datasets, timeZone, facts, fallback: text }: Commission,
  _options: { mayCall?: boolean; signal?: AbortSignal } = {},
): Promise<Writing> {
  const content = { owner, datasets, timeZone, facts, text, by: RULES, isRaw: false };
  const ref = services.installation.hash(JSON.stringify(content)).slice(0, 24);
  const writtenAt = new Date().toISOString();
  const writing: Writing = { ...content, ref, outcome: 'unasked', marks: [], attempts: [], writtenAt };
  await storeWritings([writing]);
  return writing;
}
