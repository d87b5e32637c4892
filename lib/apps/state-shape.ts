import { egressesOf, inputsOf, type App } from '@/lib/definitions/app';
import type { Program } from './program';

/** All that an app's stored state depends on: each entry is what must stay, under words for it. */
export type StateShape = Record<string, string>;

/** An ingress's dataset may go, since no state is laid out by it. */
const MAY_GO = 'what the dataset ';

export function stateShapeOf(app: App, { zone, operations }: Program): StateShape {
  const entries: [string, unknown][] = [
    ['the topics that it reads', [inputsOf(app), app.ingress.from ?? 'start']],
    ['its time zone', zone.name],
    ['how long it remembers', app.remember],
  ];
  const written = app.contexts.flatMap(({ key, operations }) => operations.map((operation) => ({ key, operation })));
  written.forEach(({ key, operation }, index) => {
    const { label, aggregates, egresses } = operations[index];
    const { window, start, reopen, timeout, due } = operation;
    const kinds = aggregates.map(({ field, name }) => `${field} ${name}`);
    entries.push(
      [`the place of ${label} among the operations`, index],
      [`the key of ${label}`, Object.values(key)],
      [`the window of ${label}`, window],
      [`the deadline of ${label}`, [timeout, due]],
      [`whether ${label} has start and reopen`, [start === undefined, reopen === undefined]],
      ...aggregates.map(({ field }, position): [string, unknown] => [
        `the kind or place of the aggregate in ${field} of ${label}`,
        kinds.slice(0, position + 1),
      ]),
      ...egresses.map(({ label, unnests, once }, position): [string, unknown] => [
        `the egress ${label}`,
        [position, unnests, once],
      ]),
    );
    // Sessions are merged and stays are split by what was kept for each aggregate.
    if (typeof window === 'object' && window.size === undefined) entries.push([`the aggregates of ${label}`, kinds]);
  });
  for (const { egress, operation } of egressesOf(app))
    if (egress.dataset) entries.push([`${MAY_GO}${egress.dataset} holds`, operation ? 'summaries' : [egress.key]]);
  return Object.fromEntries(entries.map(([words, value]) => [words, JSON.stringify(value ?? null)]));
}

/** Says why state of one shape would not serve for another. Adding things at the end is fine. */
export function misfitOf(stored: StateShape, wanted: StateShape): string | undefined {
  const changed = Object.keys(stored).find(
    (words) => stored[words] !== wanted[words] && !(words.startsWith(MAY_GO) && wanted[words] === undefined),
  );
  return changed && `The edit changes ${changed}, which its stored state depends on.`;
}
