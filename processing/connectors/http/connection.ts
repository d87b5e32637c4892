import type { HttpConnection } from '@/lib/connectors/http';
import { reveal } from '@/lib/control/secrets';
import { sharedClient, type Credentials, type HttpClient } from './client';
import { signer } from './signing';
import { Tokens, basic, clientCredentials, type Grant } from './tokens';

export function clientOf(connection: HttpConnection): HttpClient {
  return sharedClient(connection, () => {
    const { auth, name } = connection;
    const tokens = new Tokens(`The token endpoint of connection “${name}”`);
    return { ...connection, signIn: auth && (() => signIn(auth, tokens)) };
  });
}

const bearer = (token: string): Credentials => ({ headers: { authorization: `Bearer ${token}` }, secrets: [token] });

export async function granted(tokens: Tokens, grant: Grant): Promise<Credentials> {
  const token = await tokens.get(grant);
  return { ...bearer(token), forget: () => tokens.forget(token) };
}

async function signIn(auth: NonNullable<HttpConnection['auth']>, tokens: Tokens): Promise<Credentials> {
  switch (auth.type) {
    case 'bearer':
      return bearer(await reveal(auth.token));
    case 'basic': {
      const password = await reveal(auth.password);
      const login = basic(auth.username, password);
      return { headers: { authorization: `Basic ${login}` }, secrets: [login, password] };
    }
    case 'header': {
      const value = await reveal(auth.value);
      // A value such as `Token abc` may be quoted without its first word.
      return { headers: { [auth.name]: value }, secrets: [value, value.trim().split(' ').at(-1)!].filter(Boolean) };
    }
    case 'query': {
      const value = await reveal(auth.value);
      return { query: { [auth.name]: value }, secrets: [value] };
    }
    case 'oauth':
      return granted(tokens, clientCredentials({ ...auth, clientSecret: await reveal(auth.clientSecret) }));
  }
}

export async function testConnection(connection: HttpConnection): Promise<string> {
  const { testPath: path, auth, signingSecret } = connection;
  if (signingSecret) await signer(signingSecret);
  const client = clientOf(connection);
  if (path !== undefined) return `GET ${path} answered ${(await client.call({ path }, { retries: 0 })).status}.`;
  // A base address is seldom a page of its own, and a receiver may refuse all that is not signed. A GET could set one off.
  const expect = (status: number): boolean => ([401, 403].includes(status) ? !auth : status < 500 || status === 501);
  const { status } = await client.call({ method: 'HEAD' }, { expect, retries: 0 });
  return `It can be reached, and answered ${status} at its base address.${auth ? ' Set a testPath to prove the sign-in too.' : ''}`;
}
