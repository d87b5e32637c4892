import avro, { type ForSchemaOptions, type Type } from 'avsc';
import { DAY } from '@/lib/time/units';

/** Past 2^53 a long keeps its digits, as text, where the library's own would fail. */
const long = (): Type =>
  avro.types.LongType.__with({
    fromBuffer(bytes: Buffer) {
      const whole = bytes.readBigInt64LE();
      return Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole);
    },
    toBuffer(value: number | string) {
      const bytes = Buffer.alloc(8);
      bytes.writeBigInt64LE(BigInt(value));
      return bytes;
    },
    fromJSON: Number,
    toJSON: Number,
    isValid: (value: unknown) =>
      Number.isSafeInteger(value) || (typeof value === 'string' && /^-?\d{16,19}$/.test(value)),
    compare: (a: number | string, b: number | string) => Math.sign(Number(BigInt(a) - BigInt(b))),
  });

interface Conversion {
  read(stored: never, schema: { scale?: number }): unknown;
  /** Undefined if the value does not fit. */
  write(value: unknown, schema: { scale?: number; size?: number }): unknown;
}

function logical({ read, write }: Conversion): new () => avro.types.LogicalType {
  // The library's base class is called as a function, so this cannot be a class.
  function Logical(this: { logicalSchema: object }, schema: object, options: object): void {
    this.logicalSchema = schema;
    (avro.types.LogicalType as unknown as (schema: object, options: object) => void).call(this, schema, options);
  }
  Logical.prototype = Object.assign(Object.create(avro.types.LogicalType.prototype) as object, {
    constructor: Logical,
    _fromValue(this: { logicalSchema: object }, stored: never) {
      return read(stored, this.logicalSchema);
    },
    _toValue(this: { logicalSchema: object }, value: unknown) {
      return value === null ? undefined : write(value, this.logicalSchema);
    },
  });
  return Logical as unknown as new () => avro.types.LogicalType;
}

/** `show` cuts the ISO text down for a date, or for a time with no zone. */
const instant = (msPerUnit: number, show = (iso: string): string => iso): Conversion => ({
  read: (count: number | string) => show(new Date(Math.floor(Number(count) * msPerUnit)).toISOString()),
  write(value) {
    const time = typeof value === 'string' ? Date.parse(/T[\d:.]+$/.test(value) ? `${value}Z` : value) : NaN;
    return Number.isNaN(time) ? undefined : Math.floor(time / msPerUnit);
  },
});

const decimal: Conversion = {
  read(bytes: Buffer, { scale = 0 }) {
    const unscaled = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
    const number = Number(`${unscaled}e-${scale}`);
    return scale === 0 && !Number.isSafeInteger(number) ? String(unscaled) : number;
  },
  write(value, { scale = 0, size = 16 }) {
    if (typeof value !== 'number' || Math.abs(value) >= 1e21) return undefined;
    const unscaled = BigInt(value.toFixed(scale).replace('.', ''));
    return BigInt.asIntN(size * 8, unscaled) === unscaled
      ? Buffer.from(
          BigInt.asUintN(size * 8, unscaled)
            .toString(16)
            .padStart(size * 2, '0'),
          'hex',
        )
      : undefined;
  },
};

const withoutZone = (iso: string): string => iso.slice(0, -1);

export const avroOptions: Partial<ForSchemaOptions> = {
  typeHook: (schema) =>
    schema === 'long' || ((schema as { type?: unknown }).type === 'long' && !('logicalType' in (schema as object)))
      ? long()
      : undefined,
  logicalTypes: {
    decimal: logical(decimal),
    date: logical(instant(DAY, (iso) => iso.slice(0, 10))),
    'timestamp-millis': logical(instant(1)),
    'timestamp-micros': logical(instant(1e-3)),
    'local-timestamp-millis': logical(instant(1, withoutZone)),
    'local-timestamp-micros': logical(instant(1e-3, withoutZone)),
  },
};

/** As JSON, with a union's value standing alone and bytes as Base64. */
export function avroToJson(decoded: unknown): string {
  return JSON.stringify(decoded, function (this: Record<string, unknown>, key, value: unknown) {
    const own = this[key] as { unwrap?: unknown } | null;
    const bare = typeof own?.unwrap === 'function' ? (own.unwrap() as unknown) : own;
    return Buffer.isBuffer(bare) ? bare.toString('base64') : bare === own ? value : bare;
  });
}
