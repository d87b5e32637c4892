import { applyDefinitions, getDefinition } from '@/lib/control/catalogue';
import { readSource, rewriteSource } from '@/lib/definitions/rewrite';

/** Writes it into the topic's or dataset's definition, which is made if there is none. Undefined keeps all. */
export async function setRetention(
  kind: 'topic' | 'dataset',
  name: string,
  retention: string | undefined,
  author: string,
): Promise<void> {
  const stored = await getDefinition(kind, name);
  if (!stored && retention === undefined) return;
  const { retention: _before, ...rest } = stored ? readSource(stored.source) : { kind, name, retention };
  const source = rewriteSource(stored?.source ?? '', retention === undefined ? rest : { ...rest, retention });
  await applyDefinitions(source, author, { basedOn: stored?.revision ?? null });
}
