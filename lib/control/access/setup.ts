import { hashPassword } from 'better-auth/crypto';
import { storePassword } from '@/lib/control/access/passwords';
import { addUser } from '@/lib/control/access/people';
import { hashSecret, newSecret } from '@/lib/control/access/secrets';
import { audit } from '@/lib/control/audit';
import { control, type Transaction } from '@/lib/control/connection';
import { readSetting, writeSetting } from '@/lib/control/settings';
import { Problem } from '@/lib/problem';

const LINK_SETTING = 'setup.linkHash';

export interface Credentials {
  email: string;
  password: string;
}

export async function hasAdmin(database: Transaction = control()): Promise<boolean> {
  return (await database.user.count({ where: { role: 'admin' } })) > 0;
}

/** A link that makes the first admin, or null if there is one. It takes the place of any earlier link. */
export async function issueSetupLink(url: string): Promise<string | null> {
  if (await hasAdmin()) return null;
  const token = newSecret();
  await writeSetting(LINK_SETTING, hashSecret(token));
  return new URL(`/setup?token=${token}`, url).href;
}

export async function isSetupToken(token: string): Promise<boolean> {
  return (await readSetting(LINK_SETTING)) === hashSecret(token);
}

/** Uses the link up and makes the admin, both or neither. */
export async function setUpAdmin(token: string, { email, password }: Credentials): Promise<void> {
  const spent = new Problem(403, 'This set-up link has been used, or replaced by a newer one.');
  // Checked first as well, so that a stranger cannot make the server hash passwords.
  if (!(await isSetupToken(token))) throw spent;
  const passwordHash = await hashPassword(password);

  const admin = await control().$transaction(async (transaction) => {
    const { count } = await transaction.setting.deleteMany({ where: { name: LINK_SETTING, value: hashSecret(token) } });
    if (count === 0 || (await hasAdmin(transaction))) throw spent;
    const user = await addUser(transaction, { email: email.toLowerCase(), role: 'admin' }, null);
    await storePassword(transaction, user.id, passwordHash);
    return user;
  });
  await audit({ name: admin.email, userId: admin.id }, 'person.join', admin.email, {
    role: 'admin',
    by: 'set-up link',
  });
}
