import { type App, type Context, egressesOf, type Operation } from '@/lib/definitions/app';
import { parseExpression } from '@/lib/expressions/parse';

/** A dataset that holds something of a case, and the fields there that hold the parts of its key. */
export interface CaseSource {
  dataset: string;
  fields: string[];
  /** Absent for the case's events. */
  operation?: Operation;
}

/** What an app follows in one context: an order, a loan, a shipment. */
export interface CaseKind {
  name: string;
  sources: CaseSource[];
}

/** A context with a key follows cases, unless it only counts them up in time windows. */
export function caseKindsOf(apps: App[]): CaseKind[] {
  return apps.flatMap((app) =>
    app.contexts
      .filter(({ key, operations }) => Object.keys(key).length > 0 && operations.some(followsCases))
      .map((context) => ({ name: context.name, sources: sourcesOf(app, context) })),
  );
}

export function followsCases({ window }: Operation): boolean {
  return window === undefined || (typeof window === 'object' && ('stage' in window || window.gap !== undefined));
}

export function followsStages(operation: Operation | undefined): boolean {
  return typeof operation?.window === 'object' && 'stage' in operation.window;
}

function sourcesOf(app: App, { key, operations }: Context): CaseSource[] {
  const parts = Object.values(key).map((text) => parseExpression(String(text)));
  const eventFields = parts.flatMap((part) => (part.type === 'field' ? part.name : []));
  return egressesOf(app).flatMap(({ egress: { dataset }, operation }): CaseSource[] => {
    if (dataset === undefined) return [];
    // A key that is worked out, such as UPPER(id), is in no field of the events.
    if (!operation) return eventFields.length === parts.length ? [{ dataset, fields: eventFields }] : [];
    return operations.includes(operation) && followsCases(operation)
      ? [{ dataset, fields: Object.keys(key), operation }]
      : [];
  });
}

/** Each set of fields that identifies a case in this dataset. */
export function caseKeysIn(kinds: CaseKind[], dataset: string): string[][] {
  return kinds.flatMap(({ sources }) =>
    sources.filter((source) => source.dataset === dataset).map(({ fields }) => fields),
  );
}

/** The kind of case that these fields identify, with its key's fields in their order. */
export function findCase(
  kinds: CaseKind[],
  dataset: string,
  given: string[],
): { kind: CaseKind; fields: string[] } | undefined {
  for (const kind of kinds) {
    const source = kind.sources.find(
      ({ dataset: name, fields }) =>
        name === dataset && fields.length === given.length && fields.every((field) => given.includes(field)),
    );
    if (source) return { kind, fields: source.fields };
  }
}
