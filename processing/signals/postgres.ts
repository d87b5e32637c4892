import { createHash, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { ClientBase } from 'pg';
import { connection } from '@/lib/control/connection';
import { withOwnConnection } from '@/lib/control/postgres/driver';
import type { PostgresSettings } from '@/lib/control/postgres/settings';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { log } from '../log';
import { eventOrTimeout, pause } from '../wait';
import { Repeats } from './repeats';
import type { Signals } from './signals';

/** A quiet connection is tried this often, and given this long to answer: a dead one looks the same otherwise. */
const HEARTBEAT_MS = 5000;
const RECONNECT_MS = 500;
/** Postgres refuses a payload of 8,000 bytes. */
const PAYLOAD_BYTES_MAX = 7999;

/** A message that is too long to send is left out, and counts as missed. */
type Payload = [sender: string, message?: string];

/** Signals over LISTEN and NOTIFY, on one connection of their own. */
export class PostgresSignals implements Signals {
  private readonly sender = randomUUID();
  private readonly channel: string;
  private readonly subscribers: { listener: (message: string) => void; onMissed: () => void }[] = [];
  /** Kept while Postgres is away, since those who are back sooner would not know what they had missed. */
  private readonly unsent = new Set<string>();
  private readonly repeats = new Repeats(limits.signalFoldMs, (message) => {
    this.unsent.add(message);
    this.events.emit('wake');
  });
  private readonly events = new EventEmitter();
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;
  private isCutOff = false;

  private constructor(private readonly settings: PostgresSettings) {
    // Channels belong to the whole database, and their names are no longer than a schema's.
    this.channel = `streamgauge_${createHash('sha256').update(settings.schema).digest('hex').slice(0, 32)}`;
    this.running = this.stayConnected();
  }

  /** Resolves once it listens, or has failed to and is trying again. By default it uses the open control database. */
  static async open(settings = connection().postgres): Promise<PostgresSignals> {
    if (!settings) throw new Error('The control database is not Postgres.');
    const signals = new PostgresSignals(settings);
    await once(signals.events, 'tried');
    return signals;
  }

  publish(message: string): void {
    if (!this.closing.signal.aborted) this.repeats.add(message);
  }

  subscribe(listener: (message: string) => void, onMissed: () => void): void {
    this.subscribers.push({ listener, onMissed });
  }

  /** Sends what is waiting first, if Postgres is there. */
  async close(): Promise<void> {
    this.repeats.flush();
    this.closing.abort();
    await this.running;
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        await withOwnConnection(this.settings, { query_timeout: HEARTBEAT_MS }, (client) => this.converse(client));
      } catch (error) {
        if (!this.isCutOff) log.warn({ reason: messageOf(error) }, 'Cut off from the other workers; reconnecting');
        this.isCutOff = true;
        this.events.emit('tried');
        await pause(RECONNECT_MS, signal);
      }
    }
  }

  private async converse(client: ClientBase): Promise<void> {
    const { signal } = this.closing;
    client.on('notification', ({ payload }) => this.receive(payload));
    client.on('error', () => this.events.emit('wake'));
    await client.query(`LISTEN ${this.channel}`);
    this.events.emit('tried');
    if (this.isCutOff) {
      this.isCutOff = false;
      log.info('In touch with the other workers again');
      this.tell(undefined);
    }
    while (!signal.aborted || this.unsent.size > 0) {
      if (this.unsent.size === 0) await eventOrTimeout(this.events, 'wake', HEARTBEAT_MS, signal);
      await this.send(client);
    }
  }

  /** With nothing to send, this is the heartbeat. */
  private async send(client: ClientBase): Promise<void> {
    const messages = [...this.unsent];
    this.unsent.clear();
    try {
      const payloads = messages.map((message) => this.payloadOf(message));
      await client.query('SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload', [this.channel, payloads]);
    } catch (error) {
      for (const message of messages) this.unsent.add(message);
      throw error;
    }
  }

  private payloadOf(message: string): string {
    const whole = JSON.stringify([this.sender, message] satisfies Payload);
    return Buffer.byteLength(whole) <= PAYLOAD_BYTES_MAX ? whole : JSON.stringify([this.sender] satisfies Payload);
  }

  private receive(payload = ''): void {
    guarded(() => {
      const [sender, message] = JSON.parse(payload) as Payload;
      if (sender !== this.sender) this.tell(message);
    });
  }

  private tell(message: string | undefined): void {
    for (const { listener, onMissed } of this.subscribers)
      guarded(() => (message === undefined ? onMissed() : listener(message)));
  }
}

/** An error thrown into the driver's reading of its socket would end the process. */
function guarded(handle: () => void): void {
  try {
    handle();
  } catch (error) {
    log.error({ err: error }, 'A signal from another worker could not be handled');
  }
}
