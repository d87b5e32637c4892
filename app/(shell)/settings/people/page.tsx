import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ROLE_WORDS } from '@/app/(shell)/settings/_access/roles';
import { Row, Rows } from '@/app/(shell)/settings/_access/row';
import { hasPassed, when } from '@/app/(shell)/settings/_access/when';
import { InvitationActions, InviteButton } from '@/app/(shell)/settings/people/invitations';
import { PersonActions } from '@/app/(shell)/settings/people/person-actions';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { PageHeader } from '@/app/_ui/page-header';
import { listInvitations } from '@/lib/control/access/links';
import { type Access, listPeople } from '@/lib/control/access/people';
import { describeProvider } from '@/lib/control/access/provider';
import { listTeams } from '@/lib/control/access/teams';

export const metadata: Metadata = { title: 'People' };

export default async function PeoplePage(): Promise<ReactNode> {
  const caller = await requireCaller('administer');
  const [people, invitations] = [await listPeople(), await listInvitations()];
  const teams = (await listTeams()).map(({ name }) => name);
  const openDomains = (await describeProvider())?.domains ?? [];

  return (
    <div>
      <PageHeader title="People" description="Who can sign in, and what each may do. A change takes effect at once.">
        <InviteButton teams={teams} />
      </PageHeader>
      <Rows label="People">
        {people.map((person) => (
          <Row
            key={person.email}
            title={person.email}
            badges={person.email === caller.name && <Badge tone="accent">You</Badge>}
            actions={
              <PersonActions
                person={person}
                teams={teams}
                mayReturn={openDomains.includes(person.email.split('@')[1])}
              />
            }
          >
            {[
              person.name !== person.email && person.name,
              sightOf(person),
              person.hasSingleSignOn && 'Single sign-on',
              person.signedInAt && `Signed in ${when(person.signedInAt)}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </Row>
        ))}
      </Rows>
      {invitations.length > 0 && (
        <>
          <h2 className="mt-8 mb-3 text-base font-semibold">Invited</h2>
          <Rows label="Invitations">
            {invitations.map((invitation) => (
              <Row
                key={invitation.email}
                title={invitation.email}
                badges={hasPassed(invitation.expiresAt) && <Badge tone="warn">Expired</Badge>}
                actions={<InvitationActions invitation={invitation} teams={teams} />}
              >
                {ROLE_WORDS[invitation.role].label} · {sightOf(invitation)} · From {invitation.author}
                {!hasPassed(invitation.expiresAt) && ` · Expires ${when(invitation.expiresAt)}`}
              </Row>
            ))}
          </Rows>
        </>
      )}
    </div>
  );
}

function sightOf({ teams }: Access): string {
  if (!teams) return 'Sees everything';
  return teams.length > 0 ? `In ${teams.join(', ')}` : 'In no team, so sees nothing';
}
