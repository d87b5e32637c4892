import { ValueError } from '@/lib/expressions/tree';
import { isFields, setField, type Fields, type Value } from '@/lib/records/value';
import { DAY } from '@/lib/time/units';
import { fieldOfColumn, fitsDouble, type Change } from './changes';

const CHANGES = new Map<Value, Change>(
  Object.entries({ r: 'snapshot', c: 'insert', u: 'update', d: 'delete', t: 'truncate' } as const),
);

/** What Debezium puts for a large value that an update left alone: as text, as bytes, and in a list. */
const UNAVAILABLE = '__debezium_unavailable_value';
const STAND_INS = new Set<Value>([UNAVAILABLE, btoa(UNAVAILABLE)]);

/** Gives nothing for an event that is no change of a row, such as a heartbeat. A `ValueError` rejects the event. */
export function unwrapDebezium(event: Fields): Fields | undefined {
  const { op, before, after, source, ts_ms: seen } = isFields(event.payload) ? event.payload : event;
  const change = CHANGES.get(op);
  if (!change || !isFields(source)) return undefined;

  const side = change === 'delete' ? 'before' : 'after';
  const row = change === 'truncate' ? {} : change === 'delete' ? before : after;
  if (!isFields(row)) {
    const fix = change === 'delete' ? ' Give the table a primary key, or REPLICA IDENTITY FULL.' : '';
    throw new ValueError(`This ${change} does not say which row it is of: its “${side}” holds none.${fix}`);
  }

  const schemas = fieldSchemas(fieldSchemas(event.schema).get(side));
  const flat: Fields = {};
  for (const [name, value] of Object.entries(row)) {
    if (STAND_INS.has(Array.isArray(value) ? value[0] : value)) continue;
    setField(flat, fieldOfColumn(name), decode(value, schemas.get(name)));
  }
  const table = [source.schema ?? source.db, source.table].filter((part) => typeof part === 'string').join('.');
  // MySQL's connector dates its snapshot 0.
  const committed = source.ts_ms || seen;
  return {
    ...flat,
    _change: change,
    _table: table || null,
    _committed: typeof committed === 'number' ? iso(committed) : null,
  };
}

function fieldSchemas(struct: Value | undefined): Map<Value, Fields> {
  const fields = isFields(struct) && Array.isArray(struct.fields) ? struct.fields.filter(isFields) : [];
  return new Map(fields.map((field) => [field.field, field]));
}

function iso(ms: number): string | number {
  const date = new Date(Math.floor(ms));
  // Postgres's infinity comes as a time beyond the calendar.
  return Number.isNaN(date.getTime()) ? ms : date.toISOString();
}

/** Without a zone, as the column has none. */
const cut = (perMs: number, from: number, to: number) => (count: number) => {
  const time = iso(count / perMs);
  return typeof time === 'string' ? time.slice(from, to) : count;
};

/** By the last part of the type's name, which Debezium and Kafka Connect share. */
const TIMES = new Map<string, (count: number) => Value>([
  ['Date', (days) => cut(1, 0, -14)(days * DAY)],
  ['Timestamp', cut(1, 0, -1)],
  ['MicroTimestamp', cut(1e3, 0, -1)],
  ['NanoTimestamp', cut(1e6, 0, -1)],
  ['Time', cut(1, 11, -1)],
  ['MicroTime', cut(1e3, 11, -1)],
  ['NanoTime', cut(1e6, 11, -1)],
]);

function decode(value: Value, schema: Value | undefined): Value {
  if (value === null) return null;
  if (Array.isArray(value)) return value.map((item) => decode(item, isFields(schema) ? schema.items : undefined));
  // A decimal with no fixed scale carries its own, so it needs no schema.
  if (isFields(value)) return Object.keys(value).join() === 'scale,value' ? decimal(value.value, value.scale) : value;
  if (!isFields(schema) || typeof schema.name !== 'string') return value;

  const type = /^(?:io\.debezium\.\w+|org\.apache\.kafka\.connect\.data)\.(\w+)$/.exec(schema.name)?.[1] ?? '';
  if (type === 'Decimal' && isFields(schema.parameters)) return decimal(value, schema.parameters.scale);
  if (type === 'Json' && typeof value === 'string') return orAsItIs(value, () => JSON.parse(value) as Value);
  // Nanoseconds are past 2^53, and so reach us as text.
  return /^-?\d+$/.test(String(value)) ? (TIMES.get(type)?.(Number(value)) ?? value) : value;
}

/** Far more than any database's scale, and little enough to write out. */
const SCALE_MAX = 20_000;

/** From the Base64 of a whole number in two's complement. */
function decimal(value: Value, scaleGiven: Value): Value {
  const scale = Number(scaleGiven);
  if (typeof value !== 'string' || !Number.isInteger(scale) || Math.abs(scale) > SCALE_MAX) return value;
  return orAsItIs(value, () => {
    const hex = Array.from(atob(value), (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
    const whole = BigInt.asIntN(4 * hex.length, BigInt(`0x${hex}`)) * 10n ** BigInt(Math.max(0, -scale));
    const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, '0');
    const text = (whole < 0n ? '-' : '') + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits);
    return fitsDouble(text) ? Number(text) : text;
  });
}

function orAsItIs(text: string, read: () => Value): Value {
  try {
    return read();
  } catch {
    return text;
  }
}
