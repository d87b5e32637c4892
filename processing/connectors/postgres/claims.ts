// A slot that nobody reads holds its database's log for ever, so each is noted before it is made, until it is dropped.
import { EventEmitter } from 'node:events';
import type { LeftSlot } from '@/lib/calls/connectors';
import type { PostgresConnection } from '@/lib/connectors/postgres';
import { listDefinitions } from '@/lib/control/catalogue';
import { control } from '@/lib/control/connection';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';
import { MINUTE } from '@/lib/time/units';
import type { Turn } from '../../runtime/supervised';
import { eventOrTimeout } from '../../wait';

const news = new EventEmitter().setMaxListeners(0);
let looks = 0;

export function lookAtClaims(): void {
  looks++;
  news.emit('look');
}

export async function claimSlot(slot: string, sourceId: string, through: PostgresConnection): Promise<void> {
  const connection = JSON.stringify(through);
  await control().slotClaim.upsert({ where: { slot }, create: { slot, sourceId, connection }, update: { connection } });
}

export async function slotsOf(sourceId: string): Promise<string[]> {
  return (await control().slotClaim.findMany({ where: { sourceId } })).map(({ slot }) => slot);
}

/** Tries at once, so that a new slot finds room. What fails is left to `dropEndedSlots`. */
export async function endClaims(slots: string[], signal: AbortSignal): Promise<void> {
  const where = { slot: { in: slots } };
  await control().slotClaim.updateMany({ where, data: { ended: true } });
  for (const claim of await control().slotClaim.findMany({ where })) await tryToDrop(claim, signal);
  lookAtClaims();
}

export async function leftSlots(): Promise<LeftSlot[]> {
  const claims = await control().slotClaim.findMany({ orderBy: { slot: 'asc' } });
  return claims.flatMap(({ slot, connection, error }) =>
    error === null ? [] : { slot, connection: (JSON.parse(connection) as PostgresConnection).name, error },
  );
}

export async function dropEndedSlots(turn: Turn): Promise<void> {
  turn.working();
  while (!turn.signal.aborted) {
    const seen = looks;
    // Claims are listed first, so that a new source's is not taken for a deleted one's.
    const claims = await control().slotClaim.findMany();
    const sources = claims.length > 0 ? await listDefinitions('source') : [];
    const capturing = new Set(sources.filter(({ definition }) => definition.type === 'postgres').map(({ id }) => id));
    const ended = claims.filter((claim) => claim.ended || !capturing.has(claim.sourceId));
    for (const claim of ended) await tryToDrop(claim, turn.signal);
    turn.working();
    const waitMs = ended.length > 0 ? limits.slotDropRetryMs : MINUTE;
    if (seen === looks) await eventOrTimeout(news, 'look', waitMs, turn.signal);
  }
}

async function tryToDrop(
  { slot, connection }: { slot: string; connection: string },
  signal: AbortSignal,
): Promise<void> {
  try {
    await (await import('./slot')).dropSlot(JSON.parse(connection) as PostgresConnection, slot, signal);
    await control().slotClaim.deleteMany({ where: { slot } });
  } catch (error) {
    if (!signal.aborted) await control().slotClaim.updateMany({ where: { slot }, data: { error: messageOf(error) } });
  }
}
