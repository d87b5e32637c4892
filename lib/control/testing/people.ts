import { addUser } from '@/lib/control/access/people';
import type { Caller, Role } from '@/lib/control/access/rights';
import { control } from '@/lib/control/connection';

export const OPERATOR: Caller = { name: 'operator', role: 'admin', userId: null, via: 'token' };

/** NAME@example.com, with no password. */
export async function addPerson(name: string, role: Role): Promise<Caller> {
  const { id, email } = await addUser(control(), { email: `${name}@example.com`, role }, null);
  return { name: email, role, userId: id, via: 'session' };
}
