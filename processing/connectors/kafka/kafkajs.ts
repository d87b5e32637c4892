import { createRequire } from 'node:module';
import kafkajs, { type Cluster, type Kafka } from 'kafkajs';
import { log } from '../../log';
import { registerCodecs } from './codecs';
import type { KafkaSettings } from './settings';

// All that reaches inside kafkajs is here. Its version is pinned, and has not changed since 2023.
const inside = createRequire(import.meta.url);

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(): void;
}

// As shipped, each idle connection spins a timer every millisecond.
const { prototype } = inside('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
const schedule = prototype.scheduleCheckPendingRequests;
prototype.scheduleCheckPendingRequests = function (this: RequestQueue) {
  if (this.pending.length > 0) schedule.call(this);
};
registerCodecs(kafkajs.CompressionCodecs);

export interface Decoder {
  readInt8(): number;
  readInt16(): number;
  readInt32(): number;
  readInt64(): bigint;
  readString(): string;
  readBytes(): Buffer | null;
  readArray<Item>(read: () => Item): Item[];
}

export const Decoder = inside('kafkajs/src/protocol/decoder') as new (bytes: Buffer) => Decoder;
export const Encoder = inside('kafkajs/src/protocol/encoder') as new () => { writeInt32(value: number): unknown };
export const fetchRequest = inside('kafkajs/src/protocol/requests/fetch/v11/request') as (fields: object) => object;
export const { createErrorFromCode } = inside('kafkajs/src/protocol/error') as {
  createErrorFromCode(code: number): Error;
};

/** A broker's connections, for a request whose reply we decode ourselves. */
export interface RawBroker {
  connectionPool: {
    send<Reply>(exchange: {
      request: object;
      response: { decode(bytes: Buffer): Promise<Reply>; parse(reply: Reply): Promise<Reply> };
    }): Promise<Reply>;
  };
}

export function createKafka({ brokers, ssl, sasl, prefix }: KafkaSettings): Kafka {
  return new kafkajs.Kafka({
    brokers,
    ssl,
    sasl,
    clientId: prefix,
    connectionTimeout: 3000,
    requestTimeout: 20_000,
    // Callers retry from a checkpoint, and say meanwhile what is down, so the client is to give up soon.
    retry: { retries: brokers.length, initialRetryTime: 100, maxRetryTime: 500 },
    logLevel: kafkajs.logLevel.WARN,
    logCreator: () => (entry) => log.debug({ kafkajs: entry.log }),
  });
}

const READ_COMMITTED = 1;

/** The layer under kafkajs's consumer and producer, which lets us read from offsets of our own choosing. */
export function createCluster(kafka: Kafka): Cluster {
  const make = Object.getOwnPropertySymbols(kafka).find(
    ({ description }) => description === 'private:Kafka:createCluster',
  )!;
  const factory = (kafka as unknown as Record<symbol, (options: object) => Cluster>)[make];
  return factory({ metadataMaxAge: 300_000, allowAutoTopicCreation: false, isolationLevel: READ_COMMITTED });
}

export const errorType = (error: unknown): string | undefined => (error as { type?: string } | undefined)?.type;
