import { setMaxListeners } from 'node:events';
import { STATUS_CODES } from 'node:http';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { Secret } from '@/lib/connectors/common';
import { parseRate, type HttpConnection } from '@/lib/connectors/http';
import { reveal } from '@/lib/control/secrets';
import { limits } from '@/lib/limits';
import { SECOND, parseSpan } from '@/lib/time/units';
import { pause } from '../../wait';
import { Refused } from '../connector';
import { exchange, isGood, type Reply } from './exchange';
import { CallFailed, excerptOf, hideSecrets } from './failure';
import { addressUnder, isWithin, pathUnder } from './reach';

export interface Call {
  method?: string;
  /** Under the connection's address, with the query. Values in it must be escaped already. */
  path?: string;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Statuses to return as replies, besides those of success. */
  expect?(status: number): boolean;
  /** Default: the connection's. */
  retries?: number;
  /** Headers that must be made at the moment of sending. */
  sign?(body: string): Promise<Record<string, string>>;
}

export interface Answer extends Reply {
  /** The path for a link in the reply. It throws if that leads outside the connection. */
  follow(link: string): string;
}

export interface Credentials {
  headers?: Record<string, string>;
  query?: Record<string, string>;
  /** What must not be repeated from a reply. */
  secrets: string[];
  /** Set if a refusal may be cured by signing in again. */
  forget?(): void;
}

export interface Service extends Pick<
  HttpConnection,
  'name' | 'url' | 'headers' | 'concurrency' | 'rate' | 'timeout' | 'retries'
> {
  signIn?(): Promise<Credentials>;
}

/** These find fault with the request itself, so it would fail for ever. */
const REFUSALS = [400, 409, 413, 414, 422, 431];
const FIRST_RETRY_MS = 200;

/** All calls through one connection. They share its limits, and go nowhere but under its address. */
export class HttpClient {
  readonly label: string;
  private readonly queue: PQueue;
  private notBefore = 0;

  constructor(private readonly service: Service) {
    this.label = `Connection “${service.name}”`;
    const rate = parseRate(service.rate ?? '');
    this.queue = new PQueue({
      concurrency: service.concurrency,
      ...(rate && { intervalCap: rate.calls, interval: rate.ms, strict: true }),
    });
  }

  /** Throws `Refused` if this call can never work, and otherwise `CallFailed`, or the `Problem` of a missing secret. */
  async call(call: Call, options: CallOptions = {}): Promise<Answer> {
    const { signal = new AbortController().signal, retries = this.service.retries } = options;
    setMaxListeners(0, signal);
    for (let failures = 0; ;) {
      const waitMs = this.notBefore - Date.now();
      if (waitMs > limits.retryAfterWaitMsMax)
        throw new CallFailed(`${this.label} asked for no calls until ${new Date(this.notBefore).toISOString()}.`, 429);
      if (waitMs > 0) await pause(waitMs, signal);
      try {
        // The service may have asked for a pause while this call stood in the queue.
        const attempt = async (): Promise<Answer | undefined> =>
          Date.now() < this.notBefore ? undefined : this.attempt(call, options);
        const answer = await this.queue.add(attempt, { signal });
        if (answer) return answer;
      } catch (error) {
        if (!(error instanceof CallFailed && error.isPassing) || failures >= retries) throw error;
        await pause(Math.min(FIRST_RETRY_MS * 2 ** failures++, 5 * SECOND) * (0.5 + Math.random()), signal);
      }
    }
  }

  private async attempt(call: Call, options: CallOptions, mayRenew = true): Promise<Answer> {
    const { base, hidden } = await this.address();
    const credentials = (await this.service.signIn?.()) ?? { secrets: [] };
    const { reply, url } = await this.request(base, call, credentials, options);
    if (reply.status === 401 && credentials.forget && mayRenew) {
      credentials.forget();
      return this.attempt(call, options, false);
    }
    if (isGood(reply) || options.expect?.(reply.status)) {
      const follow = (link: string): string => {
        const next = this.within(base, link, url);
        for (const name in credentials.query) next.searchParams.delete(name);
        return pathUnder(base, next);
      };
      return { ...reply, body: withoutSecrets(reply.body, credentials.secrets), follow };
    }
    this.notBefore = Math.max(this.notBefore, retryAt(reply.headers.get('retry-after')));
    const status = `${reply.status} ${STATUS_CODES[reply.status] ?? ''}`.trim();
    const message = `${this.label} answered ${status}${excerptOf(reply.body.toString(), [...credentials.secrets, ...hidden])}`;
    throw REFUSALS.includes(reply.status) ? new Refused(message) : new CallFailed(message, reply.status);
  }

  private async request(
    base: URL,
    { method = 'GET', path = '', ...call }: Call,
    credentials: Credentials,
    { signal, sign }: CallOptions,
  ): Promise<{ reply: Reply; url: URL }> {
    const { label, service } = this;
    const body = call.body === undefined ? undefined : JSON.stringify(call.body);
    const headers = mergeHeaders(
      { 'user-agent': 'Streamgauge', accept: 'application/json, */*;q=0.5' },
      body === undefined ? {} : { 'content-type': 'application/json' },
      call.headers,
      service.headers,
      credentials.headers,
      await sign?.(body ?? ''),
    );
    let url = this.within(base, addressUnder(base, path).href, base);
    for (let redirects = 0; ; redirects++) {
      for (const [name, value] of Object.entries(credentials.query ?? {})) url.searchParams.set(name, value);
      const reply = await exchange(url, {
        label,
        method,
        headers,
        body,
        signal,
        timeoutMs: parseSpan(service.timeout)!.ms,
      });
      const location = reply.headers.get('location');
      // The other redirects turn a POST into a GET, whose success would pass for a delivery.
      const follows = body === undefined ? [301, 302, 303, 307, 308] : [307, 308];
      if (!location || !follows.includes(reply.status) || redirects === limits.httpRedirectsMax) return { reply, url };
      url = this.within(base, location, url);
    }
  }

  private within(base: URL, link: string, from: URL): URL {
    const url = URL.canParse(link, from) ? new URL(link, from) : undefined;
    if (url && isWithin(base, url)) return url;
    throw new CallFailed(`${this.label} was pointed outside its own address, and calls go only there.`, 302);
  }

  /** With the parts of it that must not be shown. */
  private async address(): Promise<{ base: URL; hidden: string[] }> {
    const given: string | Secret = this.service.url;
    if (typeof given === 'string') return { base: new URL(given), hidden: [] };
    const text = (await reveal(given)).trim();
    if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
      throw new CallFailed(`${this.label} needs an address that starts with https://, and its secret holds none.`, 401);
    const base = new URL(text);
    const parts = [...base.pathname.split('/'), ...base.searchParams.values()].filter((part) => part.length >= 8);
    return { base, hidden: [text, ...parts] };
  }
}

/** Later ones win. `Headers` would quote a value that it cannot take, so `fetch` is left to refuse those. */
function mergeHeaders(...all: (Record<string, string> | undefined)[]): Record<string, string> {
  return Object.fromEntries(
    all.flatMap((headers) => Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])),
  );
}

function withoutSecrets(body: Buffer, secrets: string[]): Buffer {
  const long = secrets.filter(({ length }) => length >= limits.hiddenSecretLengthMin);
  // Latin-1 keeps every other byte as it is, whatever the reply's encoding.
  return long.length === 0 ? body : Buffer.from(hideSecrets(body.toString('latin1'), long), 'latin1');
}

/** Retry-After is a number of seconds or a date. */
function retryAt(header: string | null): number {
  const time = /^\d+(\.\d+)?$/.test(header ?? '') ? Date.now() + Number(header) * SECOND : Date.parse(header ?? '');
  return Math.min(time || 0, Date.now() + limits.retryAfterMsMax);
}

const clients = new LRUCache<string, HttpClient>({ max: 1000 });

/** One client for each connection as it is defined, whoever asks. */
export function sharedClient(connection: object, describe: () => Service): HttpClient {
  const key = JSON.stringify(connection);
  if (!clients.has(key)) clients.set(key, new HttpClient(describe()));
  return clients.get(key)!;
}
