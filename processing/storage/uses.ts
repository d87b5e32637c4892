import type { User } from '@/lib/calls/storage';
import { addressOf, inputsOf } from '@/lib/definitions/app';
import type { Definition } from '@/lib/definitions/kinds';

export interface Use {
  of: 'topic' | 'dataset';
  name: string;
  writes: boolean;
  user: User;
}

/** Their keys are users' own names, and no settings. */
const NAMED = ['set', 'fields', 'key', 'headers', 'measures'];

function namedIn(part: unknown, writes: boolean): Omit<Use, 'user'>[] {
  if (typeof part !== 'object' || part === null) return [];
  const { dataset, topic, connection } = part as Record<string, string | undefined>;
  const inner = Object.entries(part).filter(([key, value]) => !NAMED.includes(key) || Array.isArray(value));
  return [
    ...(typeof dataset === 'string' ? [{ of: 'dataset' as const, name: dataset, writes }] : []),
    ...(writes && typeof topic === 'string'
      ? [{ of: 'topic' as const, name: addressOf({ topic, connection })!, writes }]
      : []),
    ...inner.flatMap(([key, value]) => namedIn(value, key === 'egresses' || (writes && key !== 'enrich'))),
  ];
}

/** Every kind names a dataset by `dataset` and a topic by `topic`, and writes them under `egresses`. */
export function usesOf(definition: Definition): Use[] {
  const user = { kind: definition.kind, name: definition.name };
  if (definition.kind === 'source') return [{ of: 'topic', name: definition.topic, writes: true, user }];
  const inputs = definition.kind === 'app' ? inputsOf(definition) : [];
  return [...inputs.map((name) => ({ of: 'topic' as const, name, writes: false })), ...namedIn(definition, false)].map(
    (use) => ({ ...use, user }),
  );
}
