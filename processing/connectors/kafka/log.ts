import { randomUUID } from 'node:crypto';
import type { Broker } from 'kafkajs';
import pLimit, { type LimitFunction } from 'p-limit';
import pRetry from 'p-retry';
import type { EgressProgram } from '@/lib/apps/program';
import type { SendResult, TopicInfo } from '@/lib/link';
import type { Fields } from '@/lib/records/value';
import { toBlocks } from '../../topics/blocks';
import {
  distance,
  type AppendOptions,
  type Encoded,
  type EventBlock,
  type Offsets,
  type TopicLog,
  type TopicReader,
} from '../../topics/topic-log';
import { allDone } from '../../wait';
import { EARLIEST, KafkaClient, LATEST, NoSuchTopic, anyBroker, type Leaders } from './client';
import { digest, fileDigest, type Write } from './origin';
import { produce, toMessages, withOrigin } from './produce';
import { KafkaReader } from './reader';
import type { KafkaSettings } from './settings';
import { topicSizes } from './sizes';
import { Values } from './values';

/** How soon a new partition is written to. */
const LEADERS_MS = 10_000;
/** An app cannot say that its file has ended without a record that other readers would see, so its hold runs out. */
const APP_HOLD_MS = 5000;

/** A Kafka cluster: ours, as the topic log, or another's, through a connection. */
export class KafkaLog implements TopicLog {
  readonly client: KafkaClient;
  private readonly values: Values;
  private readonly known = new Map<string, { leaders: Promise<Leaders>; until: number }>();
  /** What is sent with no origin of its own gets this process's, in turn, so that a retry is known as a repeat. */
  private readonly writer = digest(randomUUID(), 12);
  private readonly turns = new Map<string, LimitFunction>();
  private sequence = 0;

  constructor(readonly settings: KafkaSettings) {
    this.client = new KafkaClient(settings);
    this.values = new Values(settings);
  }

  nameOf(topic: string): string {
    return this.settings.isOwn ? `${this.settings.prefix}.${topic}` : topic;
  }

  async identity(): Promise<string> {
    const id = await this.client.use(
      async (cluster) =>
        ((await (await anyBroker(cluster)).metadata([])) as unknown as { clusterId: string }).clusterId,
    );
    return `kafka:${id}/${this.nameOf('')}`;
  }

  async encode(topic: string, records: Fields[], format: EgressProgram['format']): Promise<Encoded> {
    const partitions = (await this.make(topic)).length;
    return { ...toBlocks(records, await this.values.encoder(topic, format), format === 'registry'), partitions };
  }

  async append(
    topic: string,
    blocks: EventBlock[],
    { origin, idempotencyKey, file, partitions = 1 }: AppendOptions,
  ): Promise<SendResult> {
    const accepted = blocks.reduce((sum, { count }) => sum + count, 0);
    const name = this.nameOf(topic);
    const send = async (write: Omit<Write, 'count'>): Promise<void> => {
      const leaders = await this.make(topic);
      const sends = toMessages(name, blocks, partitions).map((messages, partition) =>
        produce(this.client, name, partition, withOrigin(name, partition, messages, write), leaders[partition]),
      );
      await allDone(sends);
    };
    if (origin) await send({ ...origin, isKey: false, file: file && { ...file, holdMs: APP_HOLD_MS } });
    else if (idempotencyKey !== undefined)
      await send({ writer: digest(idempotencyKey, 22), sequence: accepted, isKey: true, file });
    else {
      if (!this.turns.has(topic)) this.turns.set(topic, pLimit(1));
      await this.turns.get(topic)!(() => send({ writer: this.writer, sequence: ++this.sequence, isKey: false, file }));
    }
    return { accepted };
  }

  reader(
    topic: string,
    takesPartition: (partition: number) => boolean = () => true,
    make = (): Promise<Leaders> => this.make(topic),
  ): TopicReader {
    return new KafkaReader(this.settings, this.nameOf(topic), takesPartition, this.values, make);
  }

  async ends(topic: string): Promise<Offsets> {
    await this.make(topic);
    return this.client.offsets(this.nameOf(topic), LATEST);
  }

  async starts(topic: string, time?: number): Promise<Offsets> {
    const ends = await this.ends(topic);
    const found = await this.client.offsets(this.nameOf(topic), time === undefined ? EARLIEST : Math.max(0, time));
    return Object.fromEntries(
      Object.entries(found).map(([partition, offset]) => [
        partition,
        offset < 0 ? (ends[Number(partition)] ?? 0) : offset,
      ]),
    );
  }

  fileIdIn(file: string, partition: number): string {
    return `${fileDigest(file)}/${partition}`;
  }

  /** To a group with no members, which takes offsets from anyone. */
  async showProgress(topic: string, app: string, offsets: Offsets): Promise<void> {
    const groupId = `${this.settings.prefix}.${app}`;
    const partitions = Object.entries(offsets).map(([partition, offset]) => ({
      partition: Number(partition),
      offset: String(offset),
    }));
    await this.client.use(async (cluster) => {
      const coordinator: Broker = await cluster.findGroupCoordinator({ groupId });
      await coordinator.offsetCommit({
        groupId,
        groupGenerationId: -1,
        memberId: '',
        topics: [{ topic: this.nameOf(topic), partitions }],
      });
    });
  }

  async topics(): Promise<TopicInfo[]> {
    const prefix = this.nameOf('');
    const { topicMetadata } = await this.client.use(async (cluster) => (await anyBroker(cluster)).metadata([]));
    // Ours for internal use start with an underscore, as no user's name can.
    const names = topicMetadata.flatMap(({ topic }) =>
      topic.startsWith(prefix) && topic[prefix.length] !== '_' ? topic.slice(prefix.length) : [],
    );
    const counted = await Promise.all(
      names.map(async (name) => ({ name, events: distance(await this.starts(name), await this.ends(name)) })),
    );
    return counted.filter(({ events }) => events > 0);
  }

  async sizes(): Promise<Map<string, number>> {
    const prefix = this.nameOf('');
    const own = [...(await topicSizes(this.client))].filter(([topic]) => topic.startsWith(prefix));
    return new Map(own.map(([topic, bytes]) => [topic.slice(prefix.length), bytes]));
  }

  async empty(topic: string): Promise<void> {
    await this.deleteBefore(topic, await this.ends(topic));
  }

  async deleteBefore(topic: string, offsets: Offsets): Promise<void> {
    const partitions = Object.entries(offsets).map(([partition, offset]) => ({
      partition: Number(partition),
      offset: String(offset),
    }));
    await this.client.withAdmin(async (admin) => {
      // Deleting assumes that the client has looked the topic up before.
      await admin.fetchTopicOffsets(this.nameOf(topic));
      await admin.deleteTopicRecords({ topic: this.nameOf(topic), partitions });
    });
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** On our own cluster, makes the topic if it is missing. Gives its leaders. */
  make(topic: string, partitions = 1, config: Record<string, string> = {}): Promise<Leaders> {
    const known = this.known.get(topic);
    if (known && Date.now() < known.until) return known.leaders;
    const leaders = this.findOrMake(this.nameOf(topic), partitions, config);
    this.known.set(topic, { leaders, until: Date.now() + LEADERS_MS });
    leaders.catch(() => this.known.delete(topic));
    return leaders;
  }

  private async findOrMake(topic: string, numPartitions: number, config: Record<string, string>): Promise<Leaders> {
    const { client } = this;
    try {
      return await client.use((cluster) => client.leaders(cluster, topic));
    } catch (error) {
      if (!(error instanceof NoSuchTopic && this.settings.isOwn)) throw error;
    }
    const configEntries = Object.entries({ 'retention.ms': '-1', ...config }).map(([name, value]) => ({ name, value }));
    await client.withAdmin((admin) =>
      admin.createTopics({ topics: [{ topic, numPartitions, configEntries }], waitForLeaders: false }),
    );
    // The brokers hear of a new topic a moment after it is made.
    return pRetry(() => client.use((cluster) => client.leaders(cluster, topic)), {
      retries: 8,
      minTimeout: 20,
      shouldRetry: ({ error }) => error instanceof NoSuchTopic,
    });
  }
}
