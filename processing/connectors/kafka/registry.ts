import avro, { type Type } from 'avsc';
import { Ajv } from 'ajv';
import { LRUCache } from 'lru-cache';
import { Problem, messageOf } from '@/lib/problem';
import type { Fields } from '@/lib/records/value';
import { ServiceDown } from '@/lib/service-down';
import type { EncodeRecord } from '../../topics/blocks';
import { avroOptions, avroToJson } from './avro';
import type { KafkaSettings } from './settings';

interface Registered {
  id: number;
  schema: string;
  schemaType?: string;
  references?: { name: string; subject: string; version: number }[];
}

type Decode = (value: Buffer) => string | Error;

const REQUEST_MS = 10_000;
/** How soon a subject's new schema is written with. */
const LATEST_MS = 60_000;
/** A zero byte and the schema's id. */
const HEADER_BYTES = 5;

function attempt(reason: string, work: () => string): string | Error {
  try {
    return work();
  } catch (error) {
    return new Error(`${reason}: ${messageOf(error)}`);
  }
}

/** A schema registry with Confluent's API. */
export class Registry {
  private readonly decoders = new LRUCache<number, Decode>({ max: 1000 });
  private readonly encoders = new LRUCache<string, EncodeRecord>({ max: 1000, ttl: LATEST_MS });

  constructor(private readonly settings: NonNullable<KafkaSettings['schemaRegistry']>) {}

  /** A registry that is down throws, so the records wait. One that lacks the schema rejects them. */
  async decoder(id: number): Promise<Decode> {
    const known = this.decoders.get(id);
    if (known) return known;
    const found = await this.get(`schemas/ids/${id}`);
    if (!found) return () => new Error(`The schema registry has no schema ${id}.`);
    const { schemaType = 'AVRO' } = found;
    const type = schemaType === 'AVRO' ? await this.avroType(found) : undefined;
    const decode: Decode = (value) => {
      if (type)
        return attempt(`The value does not fit Avro schema ${id}`, () =>
          avroToJson(type.fromBuffer(value.subarray(HEADER_BYTES))),
        );
      return schemaType === 'JSON'
        ? value.toString('utf8', HEADER_BYTES)
        : new Error(`Schema ${id} is ${schemaType}. Only Avro and JSON Schema are read.`);
    };
    this.decoders.set(id, decode);
    return decode;
  }

  /** Writes with the subject's latest schema, and gives Base64. */
  async encoder(subject: string): Promise<EncodeRecord> {
    const known = this.encoders.get(subject);
    if (known) return known;
    const found = await this.get(`subjects/${encodeURIComponent(subject)}/versions/latest`);
    if (!found)
      throw new Problem(
        404,
        `The schema registry has no subject “${subject}”. Register the schema that the topic is to have.`,
      );
    const toBytes = found.schemaType === 'JSON' ? await this.jsonWriter(found) : avroWriter(await this.avroType(found));
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeInt32BE(found.id, 1);
    const encode: EncodeRecord = (record) =>
      attempt(`The record does not fit the schema of “${subject}”`, () =>
        Buffer.concat([header, toBytes(JSON.parse(JSON.stringify(record)) as Fields)]).toString('base64'),
      );
    this.encoders.set(subject, encode);
    return encode;
  }

  private async avroType(registered: Registered): Promise<Type> {
    const options = { ...avroOptions, registry: {} };
    const schemas = [...(await this.referencesOf(registered)).values(), registered.schema];
    return schemas.map((schema) => avro.Type.forSchema(JSON.parse(schema) as avro.Schema, options)).at(-1)!;
  }

  private async jsonWriter(registered: Registered): Promise<(record: Fields) => Buffer> {
    // A closed schema has no place for `_id` and the like, and they are left out as Avro leaves them out.
    const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false, removeAdditional: true });
    for (const [name, schema] of await this.referencesOf(registered)) ajv.addSchema(JSON.parse(schema) as object, name);
    const fits = ajv.compile(JSON.parse(registered.schema) as object);
    return (record) => {
      if (!fits(record)) throw new Error(ajv.errorsText(fits.errors, { dataVar: 'record' }));
      return Buffer.from(JSON.stringify(record));
    };
  }

  /** By name, each after those that it needs. */
  private async referencesOf(
    { references = [] }: Registered,
    found = new Map<string, string>(),
  ): Promise<Map<string, string>> {
    for (const { name, subject, version } of references) {
      const reference = found.has(name)
        ? undefined
        : await this.get(`subjects/${encodeURIComponent(subject)}/versions/${version}`);
      if (reference) (await this.referencesOf(reference, found)).set(name, reference.schema);
    }
    return found;
  }

  async get(path: string): Promise<Registered | undefined> {
    const { url, username } = this.settings;
    const password = await this.settings.currentPassword();
    try {
      const reply = await fetch(`${url.replace(/\/$/, '')}/${path}`, {
        headers: username
          ? { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}` }
          : {},
        redirect: 'error',
        signal: AbortSignal.timeout(REQUEST_MS),
      });
      const body = (await reply.json().catch(() => ({}))) as Registered & { error_code?: number };
      if (reply.ok) return body;
      // A 404 with no code is a wrong address, and must not reject every record.
      if (reply.status === 404 && Number(body.error_code) > 40_400) return undefined;
      throw new Error(`it answered ${reply.status}`);
    } catch (error) {
      throw new ServiceDown('The schema registry', (error as Error).cause ?? error);
    }
  }
}

/** A field that the record lacks is null. */
function avroWriter(type: Type): (record: Fields) => Buffer {
  const fields =
    type instanceof avro.types.RecordType ? type.fields.filter((field) => field.defaultValue() === undefined) : [];
  const nulls = Object.fromEntries(fields.map(({ name }) => [name, null]));
  return (record) => type.toBuffer({ ...nulls, ...record });
}
