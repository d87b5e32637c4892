import { Problem } from '@/lib/problem';

/** Of what the worker stores: topics, checkpoints and datasets. Raising it needs a migration. */
export const FORMAT_VERSION = 1;

export function checkFormat(what: string, found: number): void {
  if (found === FORMAT_VERSION) return;
  throw new Problem(
    409,
    `The stored ${what} have format ${found}, and this release reads format ${FORMAT_VERSION}. Upgrade Streamgauge.`,
  );
}
