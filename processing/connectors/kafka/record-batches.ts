import { NeedsPerson } from '../../runtime/supervised';
import { codecs } from './codecs';
import type { Fetched } from './fetch';

export interface KafkaRecord {
  offset: number;
  timestamp: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: [name: string, value: string | null][];
}

export interface Decoded {
  records: KafkaRecord[];
  /** Past any transaction markers, aborted records and offsets that compaction has emptied. */
  next: number;
}

/** Where things are in a record batch of format 2. */
const AT = {
  length: 8,
  magic: 16,
  attributes: 21,
  lastOffset: 23,
  firstTime: 27,
  lastTime: 35,
  producer: 43,
  count: 57,
  records: 61,
};
const [CODEC, BROKER_TIME, TRANSACTIONAL, CONTROL] = [0x07, 0x08, 0x10, 0x20];

/** Gives the committed records in [from, until), and stops at the batch that passes `budget` bytes, unpacked. */
export async function decodeBatches(
  { bytes, aborted }: Fetched,
  from: number,
  until: number,
  budget: number,
): Promise<Decoded> {
  const records: KafkaRecord[] = [];
  const notYetOpen = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<bigint>();
  let next = from;

  for (let rest = bytes; rest.length > AT.magic && next < until && budget > 0;) {
    const size = AT.length + 4 + rest.readInt32BE(AT.length);
    if (size > rest.length) break;
    const batch = rest.subarray(0, size);
    rest = rest.subarray(size);
    if (batch[AT.magic] !== 2)
      throw new NeedsPerson('The topic holds records in a format from before Kafka 0.11, which cannot be read.');

    const base = Number(batch.readBigInt64BE(0));
    const last = base + batch.readInt32BE(AT.lastOffset);
    const [attributes, producer] = [batch.readInt16BE(AT.attributes), batch.readBigInt64BE(AT.producer)];
    while (notYetOpen.length > 0 && notYetOpen.at(-1)!.firstOffset <= last) aborting.add(notYetOpen.pop()!.producer);
    next = Math.min(Math.max(next, last + 1), until);
    // A marker is known by its flag, never by its key, which a user's record can share.
    if (attributes & CONTROL) aborting.delete(producer);
    if (attributes & CONTROL || (attributes & TRANSACTIONAL && aborting.has(producer))) continue;

    const count = batch.readInt32BE(AT.count);
    const packed = batch.subarray(AT.records);
    const body = attributes & CODEC && count > 0 ? await codecs[attributes & CODEC].decompress(packed) : packed;
    budget -= body.length;
    const reader = new RecordReader(Buffer.from(body.buffer, body.byteOffset, body.length));
    const firstTime = Number(batch.readBigInt64BE(AT.firstTime));
    const brokerTime = attributes & BROKER_TIME ? Number(batch.readBigInt64BE(AT.lastTime)) : undefined;
    for (let index = 0; index < count; index++) {
      const record = reader.record(base, firstTime, brokerTime);
      if (record.offset >= from && record.offset < until) records.push(record);
    }
  }
  return { records, next };
}

const NO_HEADERS: KafkaRecord['headers'] = [];

class RecordReader {
  private position = 0;

  constructor(private readonly body: Buffer) {}

  record(base: number, firstTime: number, brokerTime: number | undefined): KafkaRecord {
    const end = this.varint() + this.position++;
    const sinceFirst = this.varint();
    const offset = base + this.varint();
    const key = this.bytes();
    const value = this.bytes();
    const count = this.varint();
    const headers: KafkaRecord['headers'] = count === 0 ? NO_HEADERS : [];
    while (headers.length < count) headers.push([this.text()!, this.text()]);
    this.position = end;
    return { offset, timestamp: brokerTime ?? firstTime + sinceFirst, key, value, headers };
  }

  private bytes(): Buffer | null {
    const length = this.varint();
    return length < 0 ? null : this.body.subarray(this.position, (this.position += length));
  }

  private text(): string | null {
    const length = this.varint();
    return length < 0 ? null : this.body.toString('utf8', this.position, (this.position += length));
  }

  /** Zigzag, seven bits to a byte. It multiplies, since shifts stop at 32 bits. */
  private varint(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = this.body[this.position++];
      value += (byte & 0x7f) * scale;
    }
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}
