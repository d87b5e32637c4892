import pg from 'pg';
import type { SourceFact } from '@/lib/calls/connectors';
import type { PostgresConnection } from '@/lib/connectors/postgres';
import { withClient } from './client';

export interface SlotState {
  /** Postgres has deleted log that the slot still needed. */
  isLost: boolean;
  confirmed: string | null;
  held: number | null;
  unread: number | null;
}

export async function slotState(client: pg.Client, slot: string): Promise<SlotState | undefined> {
  const { rows } = await client.query<SlotState>(
    `SELECT wal_status = 'lost' AS "isLost", confirmed_flush_lsn AS confirmed,
       (pg_current_wal_lsn() - restart_lsn)::float8 AS held,
       (pg_current_wal_lsn() - confirmed_flush_lsn)::float8 AS unread
     FROM pg_replication_slots WHERE slot_name = $1`,
    [slot],
  );
  return rows[0];
}

export function slotFacts(slot: string, { held, unread }: SlotState): SourceFact[] {
  return [
    { label: 'Log held by its slot', value: held ?? 0, unit: 'bytes' },
    { label: 'Log not yet read', value: unread ?? 0, unit: 'bytes' },
    { label: 'Slot', value: slot },
  ];
}

/** With its publication, which goes first, since that is what can get in the way of a table's owner. */
export function dropSlot(connection: PostgresConnection, slot: string, signal: AbortSignal): Promise<void> {
  return withClient(connection, { signal }, async (client) => {
    await client.query(`SET statement_timeout = '10s'; DROP PUBLICATION IF EXISTS ${pg.escapeIdentifier(slot)}`);
    const ofSlot = 'FROM pg_replication_slots WHERE slot_name = $1';
    // A reader that was cut off can linger. If it is another role's, the drop fails and says that the slot is in use.
    await client.query(`SELECT pg_terminate_backend(active_pid, 2000) ${ofSlot}`, [slot]).catch(() => undefined);
    await client.query(`SELECT pg_drop_replication_slot(slot_name) ${ofSlot}`, [slot]);
  });
}

export function parseLsn(text: string): bigint {
  const [high, low] = text.split('/').map((half) => BigInt(`0x${half}`));
  return (high << 32n) | low;
}

export const lsnText = (lsn: bigint): string => `${(lsn >> 32n).toString(16)}/${(lsn & 0xffffffffn).toString(16)}`;
