import { notFound } from 'next/navigation';
import type { Choices, DatasetChoices, DefinitionChoice } from '@/app/_forms/context';
import { type Caller, may } from '@/lib/control/access/rights';
import { getDefinition, listDefinitions } from '@/lib/control/catalogue';
import { editableOf, type Origin } from '@/lib/control/editing';
import { listSecrets } from '@/lib/control/secrets';
import { type Kind, schemas } from '@/lib/definitions/kinds';
import { rewriteSource } from '@/lib/definitions/rewrite';
import type { Keyed, Shape } from '@/lib/definitions/shape';
import { shapeOf } from '@/lib/definitions/shape-of';
import { host } from '@/lib/link';

/** A definition's YAML. With no origin it is new. */
export interface Opened {
  text: string;
  origin?: Origin;
}

/** All that an editor needs of the server. */
export interface EditorKit {
  kind: Kind;
  shape: Shape;
  start: Opened;
  choices: Choices;
  /** The names of the stored secrets, for those who may use them. */
  secrets?: string[];
}

export async function datasetChoices(): Promise<DatasetChoices[]> {
  return (await host().worker.datasets()).map(({ name, fields, measures = {} }) => ({
    name,
    fields,
    measures: Object.entries(measures).map(([key, { label = key }]) => ({ name: key, label })),
  }));
}

export async function definitionChoices(): Promise<DefinitionChoice[]> {
  return (await listDefinitions()).map(({ definition }) => ({
    kind: definition.kind,
    name: definition.name,
    type: 'type' in definition ? definition.type : undefined,
  }));
}

/** `subject` is the name of a stored definition, or the keys that a new one starts with. */
export async function editorKit(caller: Caller, kind: Kind, subject: string | Keyed): Promise<EditorKit> {
  const stored = typeof subject === 'string' ? ((await getDefinition(kind, subject)) ?? notFound()) : undefined;
  // A store that is down leaves the lists empty, since mending a definition may be what brings it back.
  const [datasets, topics, definitions, secrets] = await Promise.all([
    datasetChoices().catch(() => []),
    host()
      .worker.topics()
      .catch(() => []),
    definitionChoices(),
    kind === 'connection' && may(caller, 'administer') ? listSecrets() : undefined,
  ]);
  return {
    kind,
    shape: shapeOf(schemas[kind]),
    start: stored
      ? { text: stored.source, origin: editableOf(stored).origin }
      : { text: rewriteSource('', { kind, ...(subject as Keyed) }) },
    choices: { datasets, topics: topics.map(({ name }) => name), definitions },
    secrets: secrets?.map(({ name }) => name),
  };
}
