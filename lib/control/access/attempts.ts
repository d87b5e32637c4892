import { RateLimiterMemory } from 'rate-limiter-flexible';
import { hashSecret } from '@/lib/control/access/secrets';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';

// Counted by account. A network address would have to come from a forwarding header, which anyone can write.
const duration = limits.signInWindowMs / 1000;
const byAccount = new RateLimiterMemory({ points: limits.signInFailuresMax, duration });
const overall = new RateLimiterMemory({ points: limits.signInAttemptsMax, duration });

/** Runs an attempt to sign in, unless too many have failed of late. */
export async function limitAttempts(email: string, attempt: () => Promise<void>): Promise<void> {
  const account = hashSecret(email.toLowerCase());
  // Counted before they run, so that attempts sent all at once do not slip through together.
  await count(overall, 'all');
  await count(byAccount, account);
  await attempt();
  await byAccount.delete(account);
}

async function count(limiter: RateLimiterMemory, key: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await limiter.penalty(key);
  if (consumedPoints <= limiter.points) return;
  const minutes = Math.ceil(msBeforeNext / 60_000);
  throw new Problem(429, `Too many attempts. Try again in ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`);
}
