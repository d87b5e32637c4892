// The streaming replication protocol: https://www.postgresql.org/docs/current/protocol-replication.html
import pg from 'pg';
import { limits } from '@/lib/limits';
import { Intake } from './intake';
import { POSTGRES_EPOCH_MS, type Decoder, type Listener } from './pgoutput';
import { lsnText } from './slot';

const [DATA, KEEPALIVE, STATUS] = Buffer.from('wkr');
const DATA_HEADER_BYTES = 25;

export interface Following {
  slot: string;
  publication: string;
  from: bigint;
  decoder(listener: Listener): Decoder;
  /** The first part of a transaction that is too large to hold. */
  stage(lines: string[]): Promise<void>;
  /** Whole transactions, and the place after them. Postgres may forget them once this resolves. */
  store(lines: string[], place: bigint): Promise<void>;
  /** Called once the log is flowing, and every so often from then on. */
  check(): Promise<void>;
}

/** Reads a slot until something fails. The next changes are decoded while the last are stored. */
export async function follow(client: pg.Client, following: Following): Promise<never> {
  const connection = client.connection as pg.Connection & { sendCopyFromChunk(chunk: Buffer): void };
  const intake = new Intake(client);
  /** The end of the last whole transaction, and how many of the intake's lines lie before it. */
  let [read, whole] = [following.from, 0];
  let stored = read;
  let checkAt = Infinity;
  /** By the line's number since the start. */
  const lacking = new Map<number, () => Promise<string>>();
  let taken = 0;

  const decoder = following.decoder({
    event(line, fill) {
      if (fill) lacking.set(taken + intake.lines.length, fill);
      intake.push(line);
    },
    commit(end) {
      [read, whole] = [end, intake.lines.length];
      intake.wake();
    },
  });
  const report = (): void => connection.sendCopyFromChunk(statusMessage(stored));
  const take = ({ chunk }: { chunk: Buffer }): void => {
    if (chunk[0] === DATA) return decoder.take(chunk, DATA_HEADER_BYTES);
    if (chunk[0] !== KEEPALIVE) return;
    // The place moves on past other tables' changes too, or a quiet table would hold the whole database's log.
    if (!decoder.isInTransaction && chunk.readBigUInt64BE(1) > read) read = chunk.readBigUInt64BE(1);
    if (chunk[17]) report();
  };
  connection.on('copyData', intake.guarded(take));

  let reporting: NodeJS.Timeout | undefined;
  connection.once('replicationStart', () => {
    checkAt = 0;
    intake.wake();
    reporting = setInterval(() => {
      report();
      intake.wake();
    }, limits.captureReportMs);
  });
  const names = pg.escapeIdentifier(following.publication).replaceAll("'", "''");
  client
    .query(
      `START_REPLICATION SLOT ${following.slot} LOGICAL ${lsnText(read)} (proto_version '1', publication_names '${names}')`,
    )
    .then(
      () => intake.fail(new Error('Postgres has stopped sending its log.')),
      (error: unknown) => intake.fail(error),
    );

  /** Filling in makes lines longer, so each such line goes to disk before the next is fetched. */
  async function takeLines(count?: number): Promise<string[]> {
    const [first, lines] = [taken, intake.take(count)];
    taken += lines.length;
    let staged = 0;
    for (const [number, fill] of lacking) {
      if (number >= taken) break;
      lacking.delete(number);
      await following.stage([...lines.slice(staged, number - first), await fill()]);
      staged = number - first + 1;
    }
    return lines.slice(staged);
  }

  try {
    for (;;) {
      await intake.woken();
      if (read > stored) {
        const [place, count] = [read, whole];
        whole = 0;
        await following.store(await takeLines(count), place);
        stored = place;
      } else if (intake.isFull) await following.stage(await takeLines());
      if (Date.now() < checkAt) continue;
      await following.check();
      checkAt = Date.now() + limits.captureCheckMs;
    }
  } finally {
    clearInterval(reporting);
    connection.removeAllListeners('replicationStart');
  }
}

/** Says that all before `place` is written, flushed and applied. */
function statusMessage(place: bigint): Buffer {
  const message = Buffer.alloc(34);
  message[0] = STATUS;
  for (const at of [1, 9, 17]) message.writeBigUInt64BE(place, at);
  message.writeBigInt64BE(BigInt(Date.now() - POSTGRES_EPOCH_MS) * 1000n, 25);
  return message;
}
