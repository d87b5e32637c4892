import { egressesOf, type Place } from './app';
import type { Definition } from './kinds';
import type { Transformer } from './transformer';

const within = (place: Place, named: object = {}): Place[] => Object.keys(named).map((name) => [...place, name]);

const inTransformer = (place: Place, transformer?: Transformer): Place[] =>
  within([...place, 'transformer', 'set'], transformer?.set);

/** Where a definition works out a value, and so where fixed text is as likely to be meant as a field. */
export function expressionPlaces(definition: Definition): Place[] {
  if (definition.kind !== 'app') return [];
  return [
    ...inTransformer(['ingress'], definition.ingress.transformer),
    ...egressesOf(definition).flatMap(({ egress, place }) => [
      ...inTransformer(place, egress.transformer),
      ...within([...place, 'headers'], egress.headers),
    ]),
    ...definition.contexts.flatMap(({ key }, index) => within(['contexts', index, 'key'], key)),
  ];
}
