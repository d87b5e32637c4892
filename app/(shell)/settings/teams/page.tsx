import { UsersRound } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Row, Rows } from '@/app/(shell)/settings/_access/row';
import { HiddenDashboards, type Offer } from '@/app/(shell)/settings/teams/offer';
import { NewTeam, TeamActions } from '@/app/(shell)/settings/teams/team-dialog';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { listPeople } from '@/lib/control/access/people';
import { dashboardsSeenBy, datasetsOf } from '@/lib/control/access/sight';
import { listTeams } from '@/lib/control/access/teams';
import { counted } from '@/lib/counted';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Teams' };

export default async function TeamsPage(): Promise<ReactNode> {
  const caller = await requireCaller('administer');
  const teams = await listTeams();
  const viewers = (await listPeople()).filter(({ role }) => role === 'viewer');
  const unlimited = viewers.filter((viewer) => !viewer.teams).length;
  const offer: Offer = {
    viewers: viewers.map(({ email }) => email),
    datasets: (await host().worker.datasets()).map(({ name }) => name),
    dashboards: (await dashboardsSeenBy(caller)).map((dashboard) => ({
      value: dashboard.name,
      label: dashboard.title ?? dashboard.name,
      datasets: datasetsOf(dashboard),
    })),
  };
  const titlesOf = (names: string[]): string[] =>
    offer.dashboards.filter(({ value }) => names.includes(value)).map(({ label }) => label);

  return (
    <div>
      <PageHeader title="Teams" description="A viewer in a team sees only its dashboards and datasets.">
        <NewTeam offer={offer} />
      </PageHeader>
      {teams.length > 0 ? (
        <div className="grid grid-cols-1 gap-4">
          <Rows label="Teams">
            {teams.map((team) => (
              <Row
                key={team.id}
                title={team.name}
                badges={<Badge>{counted(team.members.length, 'viewer')}</Badge>}
                actions={<TeamActions team={team} offer={offer} />}
              >
                <p>Dashboards: {titlesOf(team.dashboards).join(', ') || 'none'}</p>
                <p>Datasets: {team.datasets.join(', ') || 'none'}</p>
                <HiddenDashboards team={team} offer={offer} />
              </Row>
            ))}
          </Rows>
          {unlimited > 0 && (
            <Notice>
              {unlimited === 1 ? 'One viewer is' : `${unlimited} viewers are`} not limited by teams, and so can see
              everything. Change that under{' '}
              <Link href="/settings/people" className="underline">
                People
              </Link>
              .
            </Notice>
          )}
        </div>
      ) : (
        <Card>
          <EmptyState icon={UsersRound} title="No teams yet">
            Make one to show a department, a partner or a client only their own figures. Editors and admins always see
            everything.
          </EmptyState>
        </Card>
      )}
    </div>
  );
}
