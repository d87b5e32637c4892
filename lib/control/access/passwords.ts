import { randomUUID } from 'node:crypto';
import { hashPassword, verifyPassword } from 'better-auth/crypto';
import { limitAttempts } from '@/lib/control/access/attempts';
import type { Caller } from '@/lib/control/access/rights';
import { audit } from '@/lib/control/audit';
import { control, type Transaction } from '@/lib/control/connection';
import { Problem } from '@/lib/problem';

/** better-auth's name for an account that has a password. */
export const PASSWORD_PROVIDER = 'credential';

/** Also ends the person's sign-ins, but for `keptSession`, since whoever knew the old password may hold one. */
export async function storePassword(
  { account, session }: Transaction,
  userId: string,
  hash: string,
  keptSession?: string,
): Promise<void> {
  const owner = { userId, providerId: PASSWORD_PROVIDER };
  await account.deleteMany({ where: owner });
  await account.create({ data: { ...owner, id: randomUUID(), accountId: userId, password: hash } });
  await session.deleteMany({ where: { userId, id: { not: keptSession } } });
}

export async function changePassword(caller: Caller, current: string, next: string): Promise<void> {
  const account = await control().account.findFirst({
    where: { userId: caller.userId ?? '', providerId: PASSWORD_PROVIDER },
    include: { user: true },
  });
  if (!account?.password) throw new Problem(409, 'This account has no password. An admin can make a link to set one.');
  const { password: hash, user } = account;
  await limitAttempts(user.email, async () => {
    if (!(await verifyPassword({ hash, password: current }))) throw new Problem(400, 'The current password is wrong.');
  });

  const nextHash = await hashPassword(next);
  await control().$transaction(async (transaction) => {
    await storePassword(transaction, user.id, nextHash, caller.sessionId);
    await transaction.accessLink.deleteMany({ where: { email: user.email } });
  });
  await audit(caller, 'password.change', user.email);
}
