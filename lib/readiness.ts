import type { PartState } from '@/lib/link';
import { Problem } from '@/lib/problem';

export const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

/** Throws a 503 that names each part which does not answer. */
export function requireAllReady(parts: PartState[]): { status: 'ready' } {
  const errors = parts.flatMap(({ part, error }) => (error === undefined ? [] : { path: part, message: error }));
  if (errors.length > 0) throw new Problem(503, errors.map(({ message }) => message).join('\n'), errors);
  return { status: 'ready' };
}
