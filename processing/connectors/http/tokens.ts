import { z } from 'zod';
import { limits } from '@/lib/limits';
import { exchange, isGood } from './exchange';
import { CallFailed, excerptOf } from './failure';

/** A request for a token. */
export interface Grant {
  url: string;
  form: Record<string, string>;
  headers?: Record<string, string>;
  secret: string;
}

interface Client {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
  audience?: string;
  inBody?: boolean;
}

export const basic = (username: string, password: string): string =>
  Buffer.from(`${username}:${password}`).toString('base64');

export function clientCredentials({ tokenUrl, clientId, clientSecret, scope, audience, inBody }: Client): Grant {
  const form = { grant_type: 'client_credentials', ...(scope && { scope }), ...(audience && { audience }) };
  const grant = { url: tokenUrl, secret: clientSecret };
  if (inBody) return { ...grant, form: { ...form, client_id: clientId, client_secret: clientSecret } };
  const login = basic(encodeURIComponent(clientId), encodeURIComponent(clientSecret));
  return { ...grant, form, headers: { authorization: `Basic ${login}` } };
}

/** An issuer need not say how long a token lasts. */
const issued = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().catch(120) });

/** Keeps a token for half its life, or until the grant changes. Callers that come together share one request. */
export class Tokens {
  private held?: { grant: string; token: Promise<string>; value?: string; until: number };

  constructor(private readonly label: string) {}

  get(grant: Grant): Promise<string> {
    const key = JSON.stringify(grant);
    if (this.held?.grant === key && Date.now() < this.held.until) return this.held.token;
    const asked = Date.now();
    const held: NonNullable<Tokens['held']> = {
      grant: key,
      until: Infinity,
      token: this.request(grant).then(
        ({ access_token: value, expires_in: seconds }) =>
          Object.assign(held, { value, until: asked + seconds * 500 }).value,
        (error: unknown) => {
          held.until = 0;
          throw error;
        },
      ),
    };
    return (this.held = held).token;
  }

  /** For a token that was refused before its time. One that has been replaced since is no reason for another. */
  forget(token: string): void {
    if (this.held?.value === token) this.held = undefined;
  }

  private async request({ url, form, headers, secret }: Grant): Promise<z.infer<typeof issued>> {
    const { label } = this;
    const reply = await exchange(url, {
      label,
      method: 'POST',
      headers: { accept: 'application/json', ...headers },
      body: new URLSearchParams(form),
      timeoutMs: limits.serviceTimeoutMs,
    });
    const text = reply.body.toString();
    if (!isGood(reply)) {
      const secrets = [secret, ...Object.values(headers ?? {}).map((header) => header.split(' ')[1])];
      const message = `${label} answered ${reply.status}${excerptOf(text, secrets)}`;
      // Whatever the issuer calls it, the fault is in the sign-in and not in the call that needed the token.
      throw new CallFailed(message, reply.status >= 500 ? 503 : 401);
    }
    try {
      return issued.parse(JSON.parse(text));
    } catch {
      throw new CallFailed(`${label} gave no access_token.`, 401);
    }
  }
}
