import { Tokens, clientCredentials } from '../http/tokens';

interface Credentials {
  token?: string;
  tokenUrl?: string;
  clientId?: string;
  clientSecret?: string;
  scope?: string;
}

/** Gives the fixed token, or one from the client credentials grant. */
export function tokenProvider({ token, ...client }: Credentials): () => Promise<{ value: string }> {
  const tokens = new Tokens('The token endpoint');
  return async () => ({ value: token ?? (await tokens.get(clientCredentials(client as Required<typeof client>))) });
}
