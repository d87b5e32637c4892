// Version 1 of Postgres's logical replication messages, turned into events:
// https://www.postgresql.org/docs/current/protocol-logicalrep-message-formats.html
import type { Change } from '@/lib/connectors/changes';
import type { PostgresSource } from '@/lib/connectors/postgres';
import type { Table } from './checks';
import { rowWriter, type Cell, type Column, type Types, type WriteRow } from './values';

export const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);

const [BEGIN, COMMIT, RELATION, INSERT, UPDATE, DELETE, TRUNCATE, NEW, KEY, NULL, TEXT] = Buffer.from('BCRIUDTNKnt');
const NOT_ASCII = /[\x80-\xff]/;

export interface Listener {
  /** With `fill`, the line lacks values that the log does not hold, and that gives a better one. */
  event(line: string, fill?: () => Promise<string>): void;
  /** Reading again from `end` gives just the transactions that follow. */
  commit(end: bigint): void;
}

/** Gives the row with its missing cells filled in, as far as they can be. */
export type FillIn = (columns: Column[], row: Cell[]) => Promise<Cell[]>;

export class Decoder {
  isInTransaction = false;
  private committed = '';
  private write!: WriteRow;
  private columns: Column[] = [];
  private keyPlaces: number[] = [];
  private message: Buffer = Buffer.alloc(0);
  private at = 0;

  constructor(
    private readonly table: Table,
    private readonly source: Pick<PostgresSource, 'omit' | 'insertsOnly'>,
    private readonly types: Types,
    private readonly fillIn: FillIn,
    private readonly listener: Listener,
  ) {}

  take(message: Buffer, start: number): void {
    const tag = message[start];
    this.message = message;
    this.at = start + 5;
    if (tag === BEGIN) {
      this.isInTransaction = true;
      this.committed = new Date(POSTGRES_EPOCH_MS + Number(message.readBigInt64BE(start + 9) / 1000n)).toISOString();
    } else if (tag === COMMIT) {
      this.isInTransaction = false;
      this.listener.commit(message.readBigUInt64BE(start + 10));
    } else if (this.source.insertsOnly && tag !== RELATION && tag !== INSERT) return;
    else if (tag === TRUNCATE) this.truncate(message.readUInt32BE(start + 1), start + 6);
    // A publication of the owner's may hold other tables.
    else if (message.readUInt32BE(start + 1) !== this.table.oid) return;
    else if (tag === RELATION) this.relation();
    else if (tag === INSERT) this.send(this.tuple(), 'insert');
    else if (tag === UPDATE) this.update();
    else if (tag === DELETE) this.send(this.tuple(), 'delete');
  }

  private send(cells: Cell[], change: Change): void {
    this.listener.event(this.write(cells, change, this.committed));
  }

  /** Comes before the table's first change, and again whenever its columns have changed. */
  private relation(): void {
    const name = `${this.text()}.${this.text()}`;
    const columns = new Array<Column>(this.message.readUInt16BE(this.at + 1));
    this.at += 3;
    for (let index = 0; index < columns.length; index++, this.at += 8) {
      this.at++;
      columns[index] = { name: this.text(), type: this.message.readUInt32BE(this.at) };
    }
    this.columns = columns;
    this.write = rowWriter(name, columns, this.types, this.source.omit);
    this.keyPlaces = columns.flatMap((column, at) => (this.table.key.includes(column.name) ? at : []));
  }

  private update(): void {
    if (this.message[this.at] === NEW) return this.send(this.tuple(), 'update');
    const old = this.tuple();
    // A large value that did not change is not in the new row. It is never NULL, so a NULL in the old one is no answer.
    const row = this.tuple().map((cell, at) => (cell === undefined ? (old[at] ?? undefined) : cell));
    if (this.keyPlaces.every((at) => old[at] === row[at])) return this.send(row, 'update');
    this.send(old, 'delete');
    if (!row.includes(undefined)) return this.send(row, 'insert');
    // Whoever keeps a copy has just deleted the row, and with it the large values that this one leaves out.
    const { write, committed, columns } = this;
    const fill = async (): Promise<string> => write(await this.fillIn(columns, row), 'insert', committed);
    this.listener.event(write(row, 'insert', committed), fill);
  }

  private truncate(count: number, first: number): void {
    for (let index = 0; index < count; index++)
      if (this.message.readUInt32BE(first + 4 * index) === this.table.oid) this.send([], 'truncate');
  }

  private tuple(): Cell[] {
    const { message } = this;
    // One string for the whole message, cut up, costs far less than one for each value.
    const bytes = message.toString('latin1');
    // In an old key, NULL stands in for each of the other columns.
    const nothing = message[this.at] === KEY ? undefined : null;
    const cells = new Array<Cell>(message.readUInt16BE(this.at + 1));
    let at = this.at + 3;
    for (let index = 0; index < cells.length; index++) {
      const kind = message[at++];
      if (kind !== TEXT) {
        cells[index] = kind === NULL ? nothing : undefined;
        continue;
      }
      const start = at + 4;
      at = start + message.readUInt32BE(at);
      const text = bytes.slice(start, at);
      cells[index] = NOT_ASCII.test(text) ? message.toString('utf8', start, at) : text;
    }
    this.at = at;
    return cells;
  }

  private text(): string {
    const start = this.at;
    this.at = this.message.indexOf(0, start) + 1;
    return this.message.toString('utf8', start, this.at - 1);
  }
}
