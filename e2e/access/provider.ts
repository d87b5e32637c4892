import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
// @ts-expect-error The package has no types.
import Provider from 'oidc-provider';

export const CLIENT = { id: 'streamgauge', secret: 'a secret of the client' };

export interface RunningProvider {
  issuer: string;
  /** Set it, and every request gets a 503. */
  isDown: boolean;
  stop(): void;
}

/**
 * A real OpenID Connect provider on loopback. `?login=ADDRESS` on its sign-in page stands for typing a password.
 * A login that starts with `unverified:` is another identity, which merely claims the address.
 */
export async function startProvider(redirectUri: string): Promise<RunningProvider> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [redirectUri] }],
    claims: { email: ['email', 'email_verified'] },
    pkce: { required: () => true },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    findAccount: (_: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub.replace('unverified:', ''), email_verified: !sub.startsWith('unverified:') }),
    }),
  });

  const running = { issuer, isDown: false, stop: () => server.close().closeAllConnections() };
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    if (running.isDown) return response.writeHead(503).end();
    if (!request.url!.startsWith('/interaction/')) return answer(request, response);
    const accountId = new URL(request.url!, issuer).searchParams.get('login');
    if (!accountId)
      return response.setHeader('Content-Type', 'text/html').end('<form><input name="login" aria-label="Login">');
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return running;
}
