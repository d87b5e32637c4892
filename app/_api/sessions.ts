import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { isAPIError } from 'better-auth/api';
import { nextCookies } from 'better-auth/next-js';
import type { Caller } from '@/lib/control/access/rights';
import { hashSecret } from '@/lib/control/access/secrets';
import type { Credentials } from '@/lib/control/access/setup';
import { connection, control } from '@/lib/control/connection';
import { installationSecret } from '@/lib/control/settings';
import { limits } from '@/lib/limits';
import { host } from '@/lib/link';
import { isProblem, Problem } from '@/lib/problem';

// better-auth's own routes are not mounted, so the functions below are all of it that a visitor can reach.
function configure(secret: string) {
  const { url } = host();
  return betterAuth({
    baseURL: url,
    secret,
    database: prismaAdapter(control(), { provider: connection().postgres ? 'postgresql' : 'sqlite' }),
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: limits.passwordLengthMax },
    user: { additionalFields: { role: { type: 'string', input: false } } },
    session: { expiresIn: limits.sessionMs / 1000, disableSessionRefresh: true },
    advanced: {
      // Cookies ignore ports, so two installations on one machine would otherwise sign each other out.
      cookiePrefix: `streamgauge-${hashSecret(secret).slice(0, 8)}`,
      useSecureCookies: url.startsWith('https:'),
      // It would take the address from a header that anyone can write.
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    logger: { level: 'error' },
    plugins: [nextCookies()],
  });
}

let instance: ReturnType<typeof configure> | undefined;

async function auth() {
  instance ??= configure(await installationSecret('auth'));
  return instance.api;
}

/** better-auth wraps whatever it meets in a 500, even a database that is down. */
function throwCause(error: Error): never {
  throw isProblem(error.cause) ? error.cause : error;
}

export async function callerOfSession(headers: Headers): Promise<Caller | null> {
  const session = await (await auth()).getSession({ headers }).catch(throwCause);
  if (!session) return null;
  const { id, email, role } = session.user;
  return { name: email, role, userId: id, via: 'session' };
}

/** Sets the cookie, so it is for server actions. */
export async function startSession(credentials: Credentials, headers: Headers): Promise<void> {
  try {
    await (await auth()).signInEmail({ body: credentials, headers });
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) throw new Problem(401, 'The email address or password is wrong.');
    throw error;
  }
}

export async function endSession(headers: Headers): Promise<void> {
  await (await auth()).signOut({ headers });
}
