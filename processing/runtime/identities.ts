import type { AppRun } from './runs';
import type { Services } from './services';
import { NeedsPerson } from './supervised';

/** Offsets mean nothing in another log, and another store lacks the rows that were delivered. */
export function mismatchOf(services: Services, { identities }: AppRun): string | undefined {
  const part = (['topics', 'datasets'] as const).find((name) => identities[name] !== services[name].identity);
  return (
    part &&
    `The app’s checkpoints were made with other ${part} (${identities[part]}, now ${services[part].identity}), so its figures would be wrong. Go back to those ${part}, or rebuild the app.`
  );
}

export function checkIdentities(services: Services, run: AppRun): void {
  const mismatch = mismatchOf(services, run);
  if (mismatch) throw new NeedsPerson(mismatch);
}
