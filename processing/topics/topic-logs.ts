import type { KafkaConnection } from '@/lib/connectors/kafka';
import { Problem } from '@/lib/problem';
import type { TopicLog } from './topic-log';
import { withholding } from './withholding-log';

/** Our own topic log, and those of the connections. None of them gives out events that were withdrawn or erased. */
export class TopicLogs {
  readonly own: TopicLog;
  private connections = new Map<string, KafkaConnection>();
  private readonly opened = new Map<string, { definition: string; log: Promise<TopicLog> }>();

  constructor(
    own: TopicLog,
    private readonly connect: (connection: KafkaConnection) => Promise<TopicLog>,
  ) {
    this.own = withholding(own);
  }

  /** An address is `topic`, or `connection/topic`. */
  async at(address: string): Promise<{ log: TopicLog; topic: string }> {
    const [topic, name] = address.split('/').reverse();
    if (name === undefined) return { log: this.own, topic };
    const connection = this.connections.get(name);
    if (!connection) throw new Problem(404, `There is no connection “${name}”.`);
    if (!this.opened.has(name)) {
      const log = this.connect(connection).then((opened) => withholding(opened, `${name}/`));
      this.opened.set(name, { definition: JSON.stringify(connection), log });
      // It may need a secret that has yet to be stored.
      log.catch(() => this.opened.get(name)?.log === log && this.opened.delete(name));
    }
    return { log: await this.opened.get(name)!.log, topic };
  }

  async setConnections(connections: KafkaConnection[]): Promise<void> {
    this.connections = new Map(connections.map((connection) => [connection.name, connection]));
    for (const [name, { definition, log }] of this.opened) {
      if (definition === JSON.stringify(this.connections.get(name))) continue;
      this.opened.delete(name);
      await log.then(
        (outdated) => outdated.close(),
        () => undefined,
      );
    }
  }

  async close(): Promise<void> {
    await this.setConnections([]);
    await this.own.close();
  }
}
