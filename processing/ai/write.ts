import { rulesFor } from '@/lib/ai/answers';
import { describeFact, type Fact } from '@/lib/ai/facts';
import type { Writing } from '@/lib/ai/writing';
import type { Services } from '../runtime/services';
import { compose } from './compose';
import { keep } from './keep';
import type { ModelConnection } from './model';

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
  { task, audience, language, connection: name, ...commission }: Commission,
  { mayCall = true, signal = new AbortController().signal }: { mayCall?: boolean; signal?: AbortSignal } = {},
): Promise<Writing> {
  const instructions = [
    task,
    audience && `The readers are: ${audience}.`,
    language && `Write in this language: ${language}.`,
  ]
    .filter(Boolean)
    .join(' ');
  const lines = commission.facts.map((fact) => `- ${describeFact(fact, commission.timeZone, true)}`);
  const prompt = `Facts:\n${lines.join('\n')}\n\n${instructions}`;
  const order = { ...commission, isRaw: false, system: rulesFor({}), prompt, instructions, wanted: {} };
  const connection = name === undefined ? undefined : (services.catalogue.connection(name) as ModelConnection);
  const writings = await compose({ services, connection, signal: mayCall ? signal : undefined }, [order]);
  await keep(writings);
  return writings[0];
}
