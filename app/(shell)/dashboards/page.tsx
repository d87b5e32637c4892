import { LayoutDashboard, Plus } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DashboardCards } from '@/app/(shell)/dashboards/dashboard-cards';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { may } from '@/lib/control/access/rights';
import { dashboardsSeenBy } from '@/lib/control/access/sight';

export const metadata: Metadata = { title: 'Dashboards' };

export default async function DashboardsPage(): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const dashboards = await dashboardsSeenBy(caller);
  const create = may(caller, 'edit') && (
    <ButtonLink href="/new-dashboard">
      <Plus />
      New dashboard
    </ButtonLink>
  );

  return (
    <>
      <PageHeader title="Dashboards" description="Each one updates by itself as events arrive.">
        {dashboards.length > 0 && create}
      </PageHeader>
      {dashboards.length > 0 ? (
        <DashboardCards dashboards={dashboards} />
      ) : (
        <Card>
          <EmptyState icon={LayoutDashboard} title="No dashboards yet" action={create}>
            {create
              ? 'Pick a dataset and have one drafted, or build your own tile by tile.'
              : 'Those that are shared with you will appear here. An admin can add you to a team.'}
          </EmptyState>
        </Card>
      )}
    </>
  );
}
