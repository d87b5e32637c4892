interface Credentials {
  token?: string;
  tokenUrl?: string;
  clientId?: string;
  clientSecret?: string;
  scope?: string;
}

const REQUEST_MS = 10_000;

/** Gives the fixed token, or one from the client credentials grant, which it keeps for half its life. */
export function tokenProvider({
  token,
  tokenUrl,
  clientId,
  clientSecret,
  scope,
}: Credentials): () => Promise<{ value: string }> {
  let held = { value: token ?? '', until: token ? Infinity : 0 };
  return async () => {
    if (Date.now() < held.until) return { value: held.value };
    const login = [clientId!, clientSecret!].map(encodeURIComponent).join(':');
    const reply = await fetch(tokenUrl!, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(login)}` },
      body: new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
      redirect: 'error',
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    if (!reply.ok) throw new Error(`The token endpoint answered ${reply.status}.`);
    const { access_token: value, expires_in: seconds = 0 } = (await reply.json()) as {
      access_token: string;
      expires_in?: number;
    };
    held = { value, until: Date.now() + seconds * 500 };
    return { value };
  };
}
