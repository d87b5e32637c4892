import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import kafkajs from 'kafkajs';

const stateful = (name, parallelism) => `
kind: app
name: ${name}
parallelism: ${parallelism}
ingress: { topic: payments, time: at, id: id }
contexts:
  - name: account
    key: { account: account }
    operations:
      - { name: balance, fields: { cents: SUM(cents) }, egresses: [{ dataset: ${name} }] }
      - { name: minutes, window: 1m, fields: { cents: SUM(cents) }, egresses: [{ dataset: ${name}-minutes }] }`;

/** Keyed apps with and without a shuffle, one of each for either worker, and a stateless one that feeds another. */
export const DEFINITIONS = [
  stateful('single-a', 1),
  stateful('single-d', 1),
  stateful('shuffled', 2),
  'kind: app\nname: copier\nparallelism: 2\ningress: { topic: payments, egresses: [{ topic: copies }] }',
  'kind: app\nname: copied\ningress: { topic: copies, egresses: [{ dataset: copied }] }',
].join('\n---\n');

export const APPS = ['single-a', 'single-d', 'shuffled', 'copier', 'copied'];
const DATASETS = ['single-a', 'single-d', 'single-d-minutes', 'shuffled', 'shuffled-minutes', 'copied'];

/** Payments whose totals are known. Some come over HTTP, and some from another producer, on all partitions. */
export class Load {
  private readonly totals = new Map();
  private sent = 0;
  private seed = 11;

  constructor(private readonly cluster) {}

  private batch(count) {
    const below = (limit) => (this.seed = (this.seed * 48_271) % 2_147_483_647) % limit;
    return Array.from({ length: count }, () => {
      const event = {
        id: this.sent,
        account: `a${below(50)}`,
        cents: 1 + below(9999),
        at: 1.7e12 + this.sent++ * 50 - below(90_000),
      };
      this.totals.set(event.account, (this.totals.get(event.account) ?? 0) + event.cents);
      return event;
    });
  }

  async addAccount() {
    this.totals.set('new', 1);
    await this.cluster.api.send('payments', { id: this.sent++, account: 'new', cents: 1, at: 1.7e12 });
  }

  async produceDirectly() {
    const kafka = new kafkajs.Kafka({ brokers: [this.cluster.env.KAFKA_BROKERS], logLevel: kafkajs.logLevel.NOTHING });
    const [admin, producer, topic] = [
      kafka.admin(),
      kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner }),
      `${this.cluster.prefix}.payments`,
    ];
    await Promise.all([admin.connect(), producer.connect()]);
    await admin.createTopics({ topics: [{ topic, numPartitions: 3 }], waitForLeaders: false });
    // One at a time: if a new partition had no leader yet, kafkajs would send the others their share again.
    for (const partition of [0, 1, 2])
      await producer.send({
        topic,
        messages: this.batch(100).map((event) => ({ partition, value: JSON.stringify(event) })),
      });
    await Promise.all([admin.disconnect(), producer.disconnect()]);
  }

  /** Sends, and retries as a careful client does, for as long as `fault` takes and a little longer. */
  async during(fault) {
    let isOver = false;
    const sending = (async () => {
      for (let after = 0; after < 3; after += Number(isOver)) {
        const [body, headers] = [JSON.stringify(this.batch(100)), { 'Idempotency-Key': String(this.sent) }];
        const post = async () =>
          (await this.cluster.api.fetch('POST', '/topics/payments/events', body, headers)).status;
        await expect.poll(post, { timeout: 120_000, intervals: [300] }).toBe(200);
        await sleep(250);
      }
    })();
    await this.produceDirectly();
    await sleep(700);
    await fault().finally(() => (isOver = true));
    await sending;
    await this.produceDirectly();
  }

  async expectExactTotals() {
    const { api } = this.cluster;
    for (const app of APPS) {
      const status = async () => (await api.fetch('GET', `/apps/${app}`)).json();
      await expect
        .poll(status, { timeout: 120_000, intervals: [250] })
        .toMatchObject({ lag: 0, state: 'running', received: this.sent, processed: this.sent });
    }
    for (const dataset of DATASETS) {
      const rows = await api.query({ dataset, by: ['account'], measures: { cents: 'SUM(cents)' } });
      expect(new Map(rows.map(({ account, cents }) => [account, cents])), dataset).toEqual(this.totals);
    }
  }
}
