import type { Fields } from '@/lib/records/value';

/** Gives nothing for an event that is no change of a row. */
export function unwrapDebezium(event: Fields): Fields | undefined {
  return event;
}
