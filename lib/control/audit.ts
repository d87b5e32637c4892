import type { Caller } from '@/lib/control/access/rights';
import { control } from '@/lib/control/connection';
import { limits } from '@/lib/limits';

/** A caller, or the name of someone who is not signed in. */
export type Actor = Pick<Caller, 'name'> & Partial<Pick<Caller, 'userId'>>;

/**
 * Records a change that a person made, such as `audit(caller, 'app.pause', 'orders', { version: 3 })`.
 * The action is `thing.verb`. Every admin can read the detail, so it must hold no secret and no erased value.
 */
export async function audit(actor: Actor, action: string, subject?: string, detail?: string | object): Promise<void> {
  await control().auditEntry.create({
    data: {
      actor: actor.name,
      userId: actor.userId,
      action,
      // Postgres refuses NUL in text.
      subject: subject?.replaceAll('\0', '').slice(0, limits.auditSubjectLengthMax),
      detail: detail === undefined ? undefined : JSON.stringify(detail),
    },
  });
}
