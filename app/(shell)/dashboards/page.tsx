import { LayoutDashboard } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DashboardCards } from '@/app/(shell)/dashboards/dashboard-cards';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { listDefinitions } from '@/lib/control/catalogue';

export const metadata: Metadata = { title: 'Dashboards' };

export default async function DashboardsPage(): Promise<ReactNode> {
  await requireCaller('view');
  const dashboards = (await listDefinitions('dashboard')).map(({ definition }) => definition);

  return (
    <>
      <PageHeader title="Dashboards" description="Each one updates by itself as events arrive." />
      {dashboards.length > 0 ? (
        <DashboardCards dashboards={dashboards} />
      ) : (
        <Card>
          <EmptyState
            icon={LayoutDashboard}
            title="No dashboards yet"
            action={<ButtonLink href="/">Make your first</ButtonLink>}
          >
            A dashboard is a few lines of YAML that name a dataset and what to measure.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
