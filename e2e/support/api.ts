import { expect } from '@playwright/test';
import type { AppStatus, SendResult } from '@/lib/link';
import type { Query, QueryRow } from '@/lib/query/schema';

/** Calls /api/v1 with a token. */
export class Api {
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  /** The reply as it came, whatever its status. */
  fetch(method: string, path: string, body?: BodyInit, headers?: Record<string, string>): Promise<Response> {
    return fetch(`${this.url}/api/v1${path}`, {
      method,
      body,
      headers: { Authorization: `Bearer ${this.token}`, 'Content-Type': 'application/json', ...headers },
    });
  }

  /** The JSON of a reply that must be a success. */
  async call<Reply>(...request: Parameters<Api['fetch']>): Promise<Reply> {
    const reply = await this.fetch(...request);
    if (!reply.ok) throw new Error(`${request[0]} ${request[1]} gave ${reply.status}: ${await reply.text()}`);
    return reply.json();
  }

  apply(yaml: string): Promise<unknown> {
    return this.call('PUT', '/definitions', yaml, { 'Content-Type': 'application/yaml' });
  }

  send(topic: string, events: object | object[]): Promise<SendResult> {
    return this.call('POST', `/topics/${topic}/events`, JSON.stringify(events));
  }

  async query(query: Query): Promise<QueryRow[]> {
    return (await this.call<{ rows: QueryRow[] }>('POST', '/query', JSON.stringify(query))).rows;
  }

  /** Waits until all that was sent shows in queries. */
  async caughtUp(app: string): Promise<AppStatus> {
    const status = () => this.call<AppStatus>('GET', `/apps/${app}`);
    await expect.poll(status).toMatchObject({ lag: 0 });
    return status();
  }
}
