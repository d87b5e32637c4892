import { z } from 'zod';
import type { Place } from './app';

export interface ConnectionUse {
  name: string;
  /** Those that would serve there. */
  types: string[];
  place: Place;
}

/** Every connection that a value names, found by the marks that `connectionName` leaves on its schema. */
export function connectionsIn(schema: z.core.$ZodType, value: unknown, place: Place = []): ConnectionUse[] {
  const meta = z.globalRegistry.get(schema);
  if (meta?.role === 'connection' && typeof value === 'string')
    return [{ name: value, types: meta.types as string[], place }];
  if (value === undefined || value === null) return [];
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault)
    return connectionsIn(schema.unwrap(), value, place);
  if (typeof value !== 'object') return [];
  if (schema instanceof z.ZodUnion) {
    const fitting = schema.options.find((option) => z.safeParse(option, value).success);
    return fitting ? connectionsIn(fitting, value, place) : [];
  }
  return Object.entries(value).flatMap(([key, inner]) => {
    if (schema instanceof z.ZodArray) return connectionsIn(schema.element, inner, [...place, Number(key)]);
    const part = schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
    return part ? connectionsIn(part, inner, [...place, key]) : [];
  });
}
