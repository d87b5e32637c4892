import { Workflow } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DefinitionCard } from '@/app/(shell)/_shell/definition-card';
import { AppCounts, describeFlow, StateBadge } from '@/app/(shell)/apps/app-status';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Apps' };

export default async function AppsPage(): Promise<ReactNode> {
  await requireCaller('inspect');
  const apps = await host().worker.appStatuses();

  return (
    <>
      <AutoRefresh />
      <PageHeader
        title="Apps"
        description="An app reads a topic’s events and turns them into datasets. Every event is accounted for."
      >
        <div className="flex flex-wrap justify-end gap-2">
          <ButtonLink href="/new-app" variant="secondary">
            New app
          </ButtonLink>
          <ButtonLink href="/start">Start from data</ButtonLink>
        </div>
      </PageHeader>
      <div className="grid gap-4">
        {apps.map((app) => (
          <DefinitionCard
            key={app.name}
            href={`/apps/${app.name}`}
            name={app.name}
            badge={<StateBadge state={app.state} />}
            description={describeFlow(app)}
          >
            <AppCounts app={app} timeZone={host().timeZone} />
          </DefinitionCard>
        ))}
        {apps.length === 0 && (
          <Card>
            <EmptyState
              icon={Workflow}
              title="No apps yet"
              action={<ButtonLink href="/start">Make your first</ButtonLink>}
            >
              The smallest app is a topic and a dataset to store its events in.
            </EmptyState>
          </Card>
        )}
      </div>
    </>
  );
}
