import type { Place } from './app';
import { schemas, type Definition, type Kind } from './kinds';
import { leavesOf, type Shape } from './shape';
import { shapeOf } from './shape-of';

export interface ConnectionUse {
  name: string;
  /** Those that would serve there. */
  types: string[];
  place: Place;
}

const shapes = new Map<Kind, Shape>();

/** Every connection that a definition names, found by the marks that `connectionName` leaves on its schema. */
export function connectionsIn(definition: Definition): ConnectionUse[] {
  const { kind } = definition;
  if (!shapes.has(kind)) shapes.set(kind, shapeOf(schemas[kind]));
  return leavesOf(shapes.get(kind)!, definition).flatMap(({ value: name, shape: { role, types = [] }, place }) =>
    role === 'connection' ? { name, types, place } : [],
  );
}
