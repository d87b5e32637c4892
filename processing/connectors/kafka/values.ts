import { isUtf8 } from 'node:buffer';
import type { EgressProgram } from '@/lib/apps/program';
import type { Fields } from '@/lib/records/value';
import type { EncodeRecord } from '../../topics/blocks';
import { fromBinaryCloudEvent, toCloudEvent } from './cloud-events';
import type { KafkaRecord } from './record-batches';
import type { Registry } from './registry';
import type { KafkaSettings } from './settings';

/** Gives JSON text, or an error whose message is the reason for rejecting the record. */
export type DecodeValue = (value: Buffer, headers: Fields | undefined) => string | Error;

/** No JSON starts with a zero byte, and every value from a schema registry does. Its schema's id follows. */
const schemaIdOf = (value: Buffer | null): number | undefined =>
  value && value[0] === 0 && value.length >= 5 ? value.readInt32BE(1) : undefined;

function decodeText(value: Buffer): string | Error {
  return isUtf8(value) ? value.toString() : new Error('The value is not UTF-8 text.');
}

/** How the values of one cluster's records are read and written. */
export class Values {
  private registry?: Promise<Registry>;

  constructor(private readonly settings: KafkaSettings) {}

  /** Fetches the schemas that these records need, so that decoding them need not wait. */
  async decoder(records: KafkaRecord[]): Promise<DecodeValue> {
    const bySchema = new Map<number | undefined, (value: Buffer) => string | Error>([[undefined, decodeText]]);
    for (const { value } of records) {
      const id = schemaIdOf(value);
      if (bySchema.has(id)) continue;
      const needsRegistry = (): Error =>
        new Error('The value is from a schema registry, and the connection has no schemaRegistry.');
      bySchema.set(id, this.settings.schemaRegistry ? await (await this.openRegistry()).decoder(id!) : needsRegistry);
    }
    return (value, headers) => {
      const text = bySchema.get(schemaIdOf(value))!(value);
      return headers?.ce_specversion && typeof text === 'string' ? fromBinaryCloudEvent(text, headers) : text;
    };
  }

  async encoder(topic: string, format: EgressProgram['format']): Promise<EncodeRecord | undefined> {
    if (format === 'cloudevents')
      return (record, envelope) => toCloudEvent(`/${this.settings.prefix}/${topic}`, topic, record, envelope);
    return format === 'registry' ? (await this.openRegistry()).encoder(`${topic}-value`) : undefined;
  }

  /** Its libraries are large, and most installations need none of them. */
  private openRegistry(): Promise<Registry> {
    return (this.registry ??= import('./registry').then(({ Registry }) => new Registry(this.settings.schemaRegistry!)));
  }
}
