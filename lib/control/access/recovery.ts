import { invite, type IssuedLink, issueResetLink } from '@/lib/control/access/links';
import { changeAccess, listPeople } from '@/lib/control/access/people';
import { Problem } from '@/lib/problem';

const OPERATOR = { name: 'Command line' };

/** For whoever holds the control data, and so needs no sign-in: a link that lets this address in as an admin. */
export async function recoverAdmin(email: string, makeAdmin: boolean, serverUrl: string): Promise<IssuedLink> {
  const people = await listPeople();
  const person = people.find((each) => each.email === email.toLowerCase());
  if (person?.role !== 'admin' && !makeAdmin) {
    const admins = people.filter(({ role }) => role === 'admin').map((each) => each.email);
    const choice = admins.length > 0 ? `The admins are: ${admins.join(', ')}.` : 'There is none yet.';
    throw new Problem(404, `${email} is not an admin. ${choice} To make it one, add --make-admin.`);
  }
  if (!person) return invite({ email, role: 'admin' }, OPERATOR, serverUrl);
  if (person.role !== 'admin') await changeAccess(email, { role: 'admin' }, OPERATOR);
  return issueResetLink(email, OPERATOR, serverUrl);
}
