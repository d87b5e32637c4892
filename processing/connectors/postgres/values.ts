// From Postgres's text straight to JSON text. No value passes through a Date or a double, so none is shifted or rounded.
import pg from 'pg';
import { fieldOfColumn, fitsDouble, type Change } from '@/lib/connectors/changes';
import { limits } from '@/lib/limits';
import { isTooLarge } from '../../files/refusals';

export interface Column {
  name: string;
  type: number;
}

/** Undefined: the log does not hold the value. */
export type Cell = string | null | undefined;

type ToJson = (text: string) => string;

const NEEDS_ESCAPE = /["\\\p{Cc}]/u;
const quoted: ToJson = (text) => (NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`);
const same: ToJson = (text) => text;
const exact: ToJson = (text) => (fitsDouble(text) ? text : quoted(text));
/** NaN and Infinity are text. */
const float: ToJson = (text) => (text.charCodeAt(text.length - 1) <= 57 ? text : quoted(text));
/** In JSON a line break can only be between tokens. */
const json: ToJson = (text) => text.replace(/[\r\n]/g, ' ');

/** The session is in UTC. Infinity, and years before 1 or after 9999, stay as Postgres spells them. */
const time: ToJson = (text) => {
  if (text[4] !== '-' || text.endsWith('BC')) return quoted(text);
  return `"${text.slice(0, 10)}T${text.endsWith('+00') ? `${text.slice(11, -3)}Z` : text.slice(11)}"`;
};

const { builtins } = pg.types;
const BUILT_IN = new Map<number, ToJson>([
  [builtins.BOOL, (text) => (text === 't' ? 'true' : 'false')],
  [builtins.INT2, same],
  [builtins.INT4, same],
  [builtins.INT8, exact],
  [builtins.NUMERIC, exact],
  [builtins.FLOAT4, float],
  [builtins.FLOAT8, float],
  [builtins.JSON, json],
  [builtins.JSONB, json],
  [builtins.TIMESTAMP, time],
  [builtins.TIMESTAMPTZ, time],
]);

type Items = (string | null | Items)[];
const TEXT_ARRAY: number = 1009;
const parseArray = pg.types.getTypeParser(TEXT_ARRAY) as (text: string) => Items;

function listOf(toJson: ToJson): ToJson {
  const write = (item: Items[number]): string =>
    item === null ? 'null' : typeof item === 'string' ? toJson(item) : `[${item.map(write).join(',')}]`;
  return (text) => write(parseArray(text));
}

export type Types = (oid: number) => ToJson;

/** Knows the database's own domains and arrays. Any other type is text. */
export async function loadTypes(client: pg.Client): Promise<Types> {
  const { rows } = await client.query<{ oid: number; base: number; element: number }>(
    `SELECT oid, typbasetype AS base, typelem AS element FROM pg_type
     WHERE typtype = 'd' OR typinput = 'array_in'::regproc AND typdelim = ','`,
  );
  const derived = new Map(rows.map((row) => [row.oid, row]));
  return function toJsonOf(oid): ToJson {
    const type = derived.get(oid);
    if (!type) return BUILT_IN.get(oid) ?? quoted;
    return type.base ? toJsonOf(type.base) : listOf(toJsonOf(type.element));
  };
}

/** Gives an event's JSON. `committed` is an ISO time. */
export type WriteRow = (cells: Cell[], change: Change, committed: string) => string;

export function rowWriter(table: string, columns: Column[], types: Types, omit: string[] = []): WriteRow {
  const kept = columns
    .map(({ name, type }, at) => ({ at, name, label: `${quoted(fieldOfColumn(name))}:`, toJson: types(type) }))
    .filter(({ name }) => !omit.includes(name));
  const middle = `","_table":${quoted(table)},"_committed":"`;

  function write(cells: Cell[], end: string): string {
    // Joined, since a line that was built with + is many small objects, which the collector copies while it waits.
    const parts = ['{'];
    for (const { at, label, toJson } of kept) {
      const cell = cells[at];
      if (cell !== undefined) parts.push(label, cell === null ? 'null' : toJson(cell), ',');
    }
    parts.push(end);
    return parts.join('');
  }

  /** Stopping at such a row would hold the database's log for ever, so its largest values are left out, and named. */
  function shortened(cells: Cell[], end: string): string {
    const largestFirst = kept.toSorted((a, b) => (cells[b.at]?.length ?? 0) - (cells[a.at]?.length ?? 0));
    const [rest, names] = [[...cells], [] as string[]];
    for (;;) {
      const { at, name } = largestFirst[names.length];
      rest[at] = undefined;
      names.push(name);
      const line = write(rest, `"_tooLarge":${JSON.stringify(names)},${end}`);
      if (Buffer.byteLength(line) <= limits.eventBytesMax) return line;
    }
  }

  return (cells, change, committed) => {
    const end = `"_change":"${change}${middle}${committed}"}`;
    const line = write(cells, end);
    return isTooLarge(line) ? shortened(cells, end) : line;
  };
}
