import { randomUUID } from 'node:crypto';
import { Kafka, logLevel, type KafkaConfig, type KafkaMessage } from 'kafkajs';
import { kafkaDetails } from '../index.mjs';

export function client(config: Partial<KafkaConfig> = {}) {
  return new Kafka({ brokers: [kafkaDetails().listeners.plaintext], logLevel: logLevel.NOTHING, ...config });
}

export async function newTopic() {
  const topic = `check-${randomUUID()}`;
  const admin = client().admin();
  await admin.connect();
  await admin.createTopics({ topics: [{ topic }], waitForLeaders: false });
  await admin.disconnect();
  return topic;
}

export async function write(topic: string, value: string) {
  const producer = client().producer();
  await producer.connect();
  await producer.send({ topic, messages: [{ value }] });
  await producer.disconnect();
}

/** Reads from the start, up to the record whose value is `last`. */
export async function readUpTo(topic: string, last: string, readUncommitted = false) {
  const consumer = client().consumer({ groupId: randomUUID(), maxWaitTimeInMs: 100, readUncommitted });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  const messages: KafkaMessage[] = [];
  await new Promise<void>((resolve, reject) => {
    const eachMessage = async ({ message }: { message: KafkaMessage }) => {
      messages.push(message);
      if (String(message.value) === last) resolve();
    };
    consumer.run({ eachMessage }).catch(reject);
  });
  await consumer.disconnect();
  return messages;
}
