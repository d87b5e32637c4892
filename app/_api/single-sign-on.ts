import { betterAuth, type BetterAuthOptions } from 'better-auth';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { report } from '@/app/_api/errors';
import { sessionOptions } from '@/app/_api/sessions';
import { accountIdOf, admitIdentity, PROVIDER_ID } from '@/lib/control/access/identities';
import { discoveryUrlOf, type Provider, readProvider } from '@/lib/control/access/provider';
import { host } from '@/lib/link';

const SIGN_IN = '/sign-in';

/** What the provider must know as this client's redirect URI. */
export const callbackUrl = (): string => new URL(`${SIGN_IN}/callback/${PROVIDER_ID}`, host().url).href;

/** On the public address, since the cookie that it sets must come back with the callback. */
export const startUrl = (next: string): string =>
  new URL(`${SIGN_IN}/${PROVIDER_ID}?${new URLSearchParams({ next })}`, host().url).href;

// Apart from the instance that reads sessions, so that a provider that is down holds up nobody who is signed in.
function configure(options: BetterAuthOptions, provider: Provider) {
  const { issuer, clientId, clientSecret } = provider;
  return betterAuth({
    ...options,
    basePath: SIGN_IN,
    onAPIError: { errorURL: SIGN_IN },
    account: {
      // better-auth neither makes nor links accounts: it signs in those that `admitIdentity` has tied.
      accountLinking: { enabled: false },
      // The provider's tokens are of no use after this, so they are not kept.
      updateAccountOnSignIn: false,
      // Or a stranger could fill the database by starting to sign in.
      storeStateStrategy: 'cookie',
    },
    plugins: [
      genericOAuth({
        config: [
          {
            providerId: PROVIDER_ID,
            discoveryUrl: discoveryUrlOf(issuer),
            clientId,
            clientSecret,
            // The one method that every provider must take.
            authentication: clientSecret ? 'basic' : undefined,
            scopes: ['openid', 'email', 'profile'],
            requireIdTokenVerification: true,
            disableSignUp: true,
            accountSubject: ({ profile }) => accountIdOf(provider, profile),
            mapProfileToUser: (profile) => admitIdentity(provider, profile).then(() => ({})),
          },
        ],
      }),
    ],
  });
}

type Auth = ReturnType<typeof configure>;

let current: { settings: string; auth: Auth } | undefined;

/** A visitor's browser asks for these, so every failure leads back to the sign-in page. */
async function withProvider(step: (auth: Auth) => Promise<Response>): Promise<Response> {
  try {
    const provider = await readProvider();
    if (!provider) return redirect(SIGN_IN);
    const settings = JSON.stringify(provider);
    if (current?.settings !== settings) current = { settings, auth: configure(await sessionOptions(), provider) };
    return await step(current.auth);
  } catch (error) {
    report(error);
    return redirect(`${SIGN_IN}?error=unreachable`);
  }
}

function redirect(location: string, headers = new Headers()): Response {
  headers.set('Location', location);
  return new Response(null, { status: 302, headers });
}

export function startSingleSignOn(next: string): Promise<Response> {
  return withProvider(async ({ api }) => {
    const errorCallbackURL = `${SIGN_IN}?${new URLSearchParams({ next })}`;
    const body = { provider: PROVIDER_ID, callbackURL: next, errorCallbackURL };
    const { headers, response } = await api.signInSocial({ body, returnHeaders: true });
    return redirect(response.url!, headers);
  });
}

export function finishSingleSignOn(request: Request): Promise<Response> {
  const { url, headers } = request;
  return withProvider(({ handler }) => handler(new Request(callbackUrl() + new URL(url).search, { headers })));
}
