import { randomUUID } from 'node:crypto';
import { openLink, spendLink } from '@/lib/control/access/links';
import { addUser, changePeople, emailAddress } from '@/lib/control/access/people';
import type { Provider } from '@/lib/control/access/provider';
import { audit } from '@/lib/control/audit';
import type { Transaction } from '@/lib/control/connection';
import type { User } from '@/lib/control/generated/sqlite/client';

export const PROVIDER_ID = 'oidc';

/** What the provider says of someone who has signed in there. */
export interface Claims {
  sub?: unknown;
  email?: unknown;
  email_verified?: unknown;
  name?: unknown;
}

type Policy = Pick<Provider, 'issuer' | 'domains' | 'trustEmails'>;
type Outcome = { refusal: string } | { user: User; action: string } | undefined;

/** Subjects are unique only within one issuer. */
export const accountIdOf = ({ issuer }: Policy, { sub }: Claims): string => `${issuer} ${String(sub)}`;

/**
 * Ties an identity to an account, if it may have one. Signing in takes such a tie, so this alone decides who gets in.
 * Only the audit log is told why not: a stranger should not learn who has an account.
 */
export async function admitIdentity(policy: Policy, claims: Claims): Promise<void> {
  const outcome = await changePeople((transaction) => tie(transaction, policy, claims));
  if (!outcome) return;
  if ('refusal' in outcome) {
    const name = emailAddress.safeParse(claims.email).data ?? 'Unknown';
    return audit({ name }, 'sign-in.refuse', name, { by: 'single sign-on', reason: outcome.refusal });
  }
  const { id, email, role } = outcome.user;
  await audit({ name: email, userId: id }, outcome.action, email, { role, by: 'single sign-on' });
}

async function tie(transaction: Transaction, policy: Policy, claims: Claims): Promise<Outcome> {
  const key = { providerId: PROVIDER_ID, accountId: accountIdOf(policy, claims) };
  if (await transaction.account.findFirst({ where: key })) return undefined;

  const email = emailAddress.safeParse(claims.email).data;
  if (!email || !claims.sub) return { refusal: 'The provider gave no email address.' };
  // Some providers spell it as text.
  if (String(claims.email_verified ?? policy.trustEmails) !== 'true') {
    return { refusal: 'The provider has not verified this address.' };
  }

  const known = await transaction.user.findUnique({ where: { email }, include: { accounts: true } });
  if (known?.accounts.some(({ accountId }) => accountId.startsWith(`${policy.issuer} `))) {
    return { refusal: 'This address belongs to another identity at the provider.' };
  }
  const name = typeof claims.name === 'string' && claims.name ? claims.name : undefined;
  const user = known ?? (await newcomer(transaction, policy, email, name));
  if (!user) return { refusal: 'Not invited, and not at an allowed domain.' };
  await transaction.account.create({ data: { ...key, id: randomUUID(), userId: user.id } });
  return { user, action: known ? 'person.link' : 'person.join' };
}

async function newcomer(
  transaction: Transaction,
  { domains }: Policy,
  email: string,
  name: string | undefined,
): Promise<User | undefined> {
  const invitation = await openLink({ email }, transaction);
  if (invitation) return spendLink(transaction, invitation, name);
  if (!domains.includes(email.split('@')[1])) return undefined;
  await transaction.accessLink.deleteMany({ where: { email } });
  // Where teams are in use, not everything is for everyone.
  return addUser(transaction, { email, name, role: 'viewer' }, (await transaction.team.count()) > 0 ? [] : null);
}
