import { randomBytes } from 'node:crypto';
import type pg from 'pg';
import type { SourceTrial } from '@/lib/calls/connectors';
import type { PostgresConnection, PostgresSource } from '@/lib/connectors/postgres';
import { limits } from '@/lib/limits';
import type { Json } from '@/lib/query/schema';
import { NeedsPerson } from '../../runtime/supervised';
import type { SourceJob } from '../connector';
import { Feed } from '../feed';
import type { Outside } from '../sources';
import { checkServer, findTable, harmOfPublishing, type Server } from './checks';
import { claimSlot, endClaims, slotsOf } from './claims';
import { withClient } from './client';
import { follow } from './follow';
import { Decoder } from './pgoutput';
import { checkTable, publishing } from './publication';
import { lsnText, parseLsn, slotFacts, slotState } from './slot';
import { fillIn, joinSnapshot, readRows } from './snapshot';
import { loadTypes, rowWriter } from './values';

interface Place {
  slot: string;
  table: number;
  /** Missing until the snapshot is whole. */
  lsn?: string;
}

interface Capture extends SourceJob<PostgresSource, PostgresConnection> {
  feed: Feed<Place>;
  client: pg.Client;
  server: Server;
}

const START_AGAIN = 'Raise this source’s generation to start again with a new snapshot.';

export async function runSource(job: SourceJob<PostgresSource, PostgresConnection>): Promise<void> {
  const { source, connection, turn } = job;
  const feed = await Feed.open<Place>(job);
  await withClient(connection, turn, async (client) => {
    const server = await checkServer(client);
    feed.reads([server.identity, source.table, source.publication, source.insertsOnly, source.generation]);
    const capture = { ...job, feed, client, server };
    if (!feed.place?.lsn) await begin(capture);
    await followLog(capture, feed.place as Required<Place>);
  }).catch((error: unknown) => {
    if (!turn.signal.aborted) throw error;
  });
}

/** A snapshot cannot be joined again after a break, so none of it is sent until all of it is on disk. */
async function begin({ id, source, connection, turn, feed, client, server }: Capture): Promise<void> {
  if (feed.place) await letGo(feed, [feed.place.slot], turn.signal);
  const table = await findTable(client, source.table);
  const { columns, warnings } = await checkTable(client, server, table, source);
  const place = { slot: `streamgauge_${randomBytes(8).toString('hex')}`, table: table.oid };
  await feed.release({ place, warnings, facts: [{ label: 'Now', value: 'Waiting for open transactions to end' }] });
  // Only now that the new table has passed, so that a slip in an edit does not cost the old place.
  await letGo(feed, await slotsOf(id), turn.signal);
  checkRoom(await checkServer(client));

  await claimSlot(place.slot, id, connection);
  if (!source.publication) await client.query(publishing(place.slot, server, table, source));
  const lsn = await withClient(connection, { ...turn, replication: true }, async (replication) => {
    const { rows } = await replication.query<{ consistent_point: string; snapshot_name: string }>(
      `CREATE_REPLICATION_SLOT ${place.slot} LOGICAL pgoutput (SNAPSHOT 'export')`,
    );
    // Again, since the source may have been deleted on another worker meanwhile.
    await claimSlot(place.slot, id, connection);
    if (source.snapshot) await joinSnapshot(client, rows[0].snapshot_name, table);
    return rows[0].consistent_point;
  });
  turn.working();

  if (source.snapshot) {
    await feed.release({ facts: [{ label: 'Now', value: 'Reading the snapshot' }] });
    // Rows that were deleted while nobody was reading must leave the copies too.
    if (feed.hasSent)
      await feed.stage([rowWriter(table.name, [], () => String)([], 'truncate', new Date().toISOString())]);
    for await (const lines of readRows(client, table, columns)) await feed.stage(lines);
    await client.query('COMMIT');
  }
  await feed.release({ place: { ...place, lsn }, isHistory: true, facts: [] });
}

async function followLog(capture: Capture, place: Required<Place>): Promise<never> {
  const { id, source, connection, turn, feed, client, server } = capture;
  const { slot } = place;
  const giveUp = async (cause: string): Promise<never> => {
    await letGo(feed, [slot], turn.signal);
    throw new NeedsPerson(`${cause} ${START_AGAIN}`);
  };
  /** The owner may alter the table at any time, and their writes come before our changes. */
  const stayHarmless = async (): Promise<void> => {
    const { rowCount } = await client.query('SELECT FROM pg_class WHERE oid = $1', [place.table]);
    if (!rowCount) await giveUp('The table has been dropped.');
    const harm = source.insertsOnly || source.publication ? undefined : await harmOfPublishing(client, place.table);
    if (harm) await giveUp(`Change capture has let go of the table. ${harm}`);
  };

  await claimSlot(slot, id, connection);
  await stayHarmless();
  const state = await slotState(client, slot);
  if (!state || state.isLost || parseLsn(state.confirmed ?? '0/0') > parseLsn(place.lsn))
    await giveUp(
      `Postgres no longer has the changes since this source last read, as its slot ${slot} is gone or has moved.`,
    );
  const table = await findTable(client, place.table);
  const { warnings } = await checkTable(client, server, table, { ...source, snapshot: false });
  await feed.release({ warnings });
  const types = await loadTypes(client);

  return withClient(connection, { ...turn, replication: true }, (replication) =>
    follow(replication, {
      ...{ slot, publication: source.publication ?? slot, from: parseLsn(place.lsn) },
      decoder: (listener) =>
        new Decoder(table, source, types, (columns, row) => fillIn(client, table, columns, row), listener),
      stage: (lines) => feed.stage(lines),
      store: (lines, lsn) => feed.release({ lines, place: { ...place, lsn: lsnText(lsn) } }),
      check: () => stayHarmless().then(turn.working),
    }),
  );
}

async function letGo(feed: Feed<Place>, slots: string[], signal: AbortSignal): Promise<void> {
  // A worker that has lost its turn cannot commit, and so never drops its successor's slot.
  await feed.release({});
  await endClaims(slots, signal);
}

function checkRoom({ freeSlots }: Server): void {
  if (freeSlots <= 0)
    throw new Error('Postgres has no replication slot free. Drop one, or raise max_replication_slots.');
}

export function testSource(
  source: PostgresSource,
  connection: PostgresConnection,
  signal: AbortSignal,
): Promise<SourceTrial> {
  return withClient(connection, { signal }, async (client) => {
    const server = await checkServer(client);
    const table = await findTable(client, source.table);
    const { columns, warnings } = await checkTable(client, server, table, source);
    const samples: Json[] = [];
    if (table.mayRead && !table.isFiltered)
      for await (const lines of readRows(client, table, columns, limits.sourceSampleEvents))
        samples.push(...lines.map((line) => JSON.parse(line) as Json));
    const size = table.rows > 0 ? `, and about ${Math.round(table.rows).toLocaleString('en')} rows` : '';
    const key = table.key.length > 0 ? `the key ${table.key.join(', ')}` : 'no key';
    return { found: `${table.sqlName} can be captured. It has ${key}${size}.`, samples, warnings };
  });
}

export async function askAbout(connection: PostgresConnection, place: Place | undefined): Promise<Outside | undefined> {
  if (!place) return undefined;
  const signal = AbortSignal.timeout(limits.postgresConnectMs);
  const state = await withClient(connection, { signal }, (client) => slotState(client, place.slot));
  return state && { facts: slotFacts(place.slot, state), warnings: [] };
}
