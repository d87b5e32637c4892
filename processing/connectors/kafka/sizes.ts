import type { KafkaClient } from './client';
import { Decoder, Encoder, type RawBroker } from './kafkajs';

type Size = [topic: string, bytes: number];

/** Version 1 of DescribeLogDirs, which kafkajs lacks. A length of -1 asks for every topic. */
const request = {
  apiKey: 35,
  apiVersion: 1,
  apiName: 'DescribeLogDirs',
  encode: async (): Promise<unknown> => new Encoder().writeInt32(-1),
};

function decodeReply(reply: Buffer): Size[] {
  const from = new Decoder(reply);
  const readPartition = (): number =>
    Number([from.readInt32(), from.readInt64(), from.readInt64(), from.readInt8()][1]);
  const readTopic = (): Size => [from.readString(), from.readArray(readPartition).reduce((sum, size) => sum + size, 0)];
  from.readInt32();
  return from.readArray(() => (from.readInt16(), from.readString(), from.readArray(readTopic))).flat();
}

/** Each topic's bytes on the brokers' disks, replicas included. Without the right to describe the cluster, none. */
export function topicSizes(client: KafkaClient): Promise<Map<string, number>> {
  const response = { decode: async (reply: Buffer) => decodeReply(reply), parse: async (reply: Size[]) => reply };
  return client.use(async (cluster) => {
    const sizes = new Map<string, number>();
    for (const nodeId of cluster.getNodeIds()) {
      const broker = (await cluster.findBroker({ nodeId: String(nodeId) })) as unknown as RawBroker;
      for (const [topic, bytes] of await broker.connectionPool.send({ request, response }))
        sizes.set(topic, bytes + (sizes.get(topic) ?? 0));
    }
    return sizes;
  });
}
