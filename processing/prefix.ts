import { Problem } from '@/lib/problem';

/** Starts the names of our topics, groups and indexes. It has no dot, so two installations' names never meet. */
export function prefixOf(env: Record<string, string | undefined>): string {
  const prefix = env.STREAMGAUGE_PREFIX || 'streamgauge';
  if (/^[a-z0-9][a-z0-9_-]{0,59}$/.test(prefix)) return prefix;
  throw new Problem(
    400,
    'STREAMGAUGE_PREFIX starts the names of topics and indexes, so it takes up to 60 small letters, digits, “-” and “_”.',
  );
}
