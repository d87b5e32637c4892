import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ROLE_WORDS } from '@/app/(shell)/settings/_access/roles';
import { PasswordForm } from '@/app/(shell)/settings/account/password-form';
import { requireCaller } from '@/app/_api/page';
import { Card } from '@/app/_ui/card';
import { PageHeader } from '@/app/_ui/page-header';
import { listPeople } from '@/lib/control/access/people';

export const metadata: Metadata = { title: 'My account' };

export default async function AccountPage(): Promise<ReactNode> {
  const { userId } = await requireCaller('account');
  const [{ email, role, teams, hasPassword }] = await listPeople({ id: userId ?? notFound() });
  const facts = {
    Email: email,
    Role: `${ROLE_WORDS[role].label}. ${ROLE_WORDS[role].hint}`,
    ...(teams && { Teams: teams.join(', ') || 'None yet. An admin can add you to one.' }),
  };

  return (
    <div className="max-w-2xl">
      <PageHeader title="My account" />
      <Card className="p-5">
        <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-y-2">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
      <h2 className="mt-8 mb-3 text-base font-semibold">Password</h2>
      <Card className="p-5">
        {hasPassword ? (
          <PasswordForm email={email} />
        ) : (
          <p className="text-muted">You sign in through your organisation’s provider, and have no password here.</p>
        )}
      </Card>
    </div>
  );
}
