import type { Broker } from 'kafkajs';
import { Decoder, createErrorFromCode, fetchRequest, type RawBroker } from './kafkajs';

export interface AbortedTransaction {
  producer: bigint;
  firstOffset: number;
}

export interface Fetched {
  partition: number;
  isOutOfRange: boolean;
  /** The end of what is committed. */
  end: number;
  aborted: AbortedTransaction[];
  /** Record batches as the broker stores them. The last may be cut short. */
  bytes: Buffer;
}

export interface FetchOptions {
  topic: string;
  offsets: [partition: number, offset: number][];
  bytes: number;
  waitMs: number;
}

const OFFSET_OUT_OF_RANGE = 1;

/** Version 11 of the reply, up to the records, which kafkajs would decode slowly and, in a large batch, not at all. */
function decodeReply(reply: Buffer): Fetched[] {
  const from = new Decoder(reply);
  const check = (code: number): void => {
    if (code > OFFSET_OUT_OF_RANGE || code < 0) throw createErrorFromCode(code);
  };
  from.readInt32();
  check(from.readInt16());
  from.readInt32();
  const readPartition = (): Fetched => {
    const [partition, code, , end] = [
      from.readInt32(),
      from.readInt16(),
      from.readInt64(),
      Number(from.readInt64()),
      from.readInt64(),
    ];
    check(code);
    const aborted = from.readArray(() => ({
      producer: from.readInt64(),
      firstOffset: Number(from.readInt64()),
    }));
    from.readInt32();
    return {
      partition,
      isOutOfRange: code === OFFSET_OUT_OF_RANGE,
      end,
      aborted,
      bytes: from.readBytes() ?? Buffer.alloc(0),
    };
  };
  return from.readArray(() => (from.readString(), from.readArray(readPartition))).flat();
}

export async function fetchFrom(broker: Broker, { topic, offsets, bytes, waitMs }: FetchOptions): Promise<Fetched[]> {
  const partitions = offsets.map(([partition, fetchOffset]) => ({
    partition,
    fetchOffset,
    maxBytes: Math.ceil(bytes / offsets.length),
  }));
  const request = fetchRequest({
    replicaId: -1,
    maxWaitTime: waitMs,
    minBytes: 1,
    maxBytes: bytes,
    topics: [{ topic, partitions }],
  });
  const response = { decode: async (reply: Buffer) => decodeReply(reply), parse: async (reply: Fetched[]) => reply };
  return (broker as unknown as RawBroker).connectionPool.send({ request, response });
}
