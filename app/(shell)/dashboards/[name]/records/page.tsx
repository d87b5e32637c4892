import { Inbox } from 'lucide-react';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { TimelineView } from '@/app/(shell)/dashboards/[name]/records/timeline-view';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { getDefinition } from '@/lib/control/catalogue';
import { recordsQuery, timelineOf } from '@/lib/dashboards/records';
import { host } from '@/lib/link';
import { isProblem } from '@/lib/problem';
import type { QueryResult } from '@/lib/query/schema';

export const metadata: Metadata = { title: 'Records' };

interface PageProps {
  params: Promise<{ name: string }>;
  searchParams: SearchParams;
}

export default async function RecordsPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  await requireCaller('view');
  const { name } = await params;
  const { definition } = (await getDefinition('dashboard', name)) ?? notFound();
  const search = await readSearch(searchParams);
  const [dataset, field, value] = ['dataset', 'field', 'value'].map((key) => search.get(key) ?? notFound());
  const timeZone = definition.timeZone ?? host().timeZone;

  const {
    rows,
    truncated,
    warnings = [],
  } = await host()
    .worker.query({ ...recordsQuery(dataset, field, value), timeZone })
    .catch((error: unknown): QueryResult => {
      if (!isProblem(error)) throw error;
      return { rows: [], warnings: [error.message] };
    });

  return (
    <div className="mx-auto max-w-3xl">
      <BackLink href={`/dashboards/${name}`} label={definition.title ?? name} />
      <PageHeader
        title={value}
        badge={<SimulatedBadge name={dataset} />}
        description={`The records in ${dataset} with this ${field}, oldest first.`}
      />
      <div className="grid gap-3">
        {truncated && <Notice tone="warn">These are the first {rows.length}; there are more.</Notice>}
        {warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        <Card>
          {rows.length > 0 ? (
            <TimelineView timeline={timelineOf(rows)} timeZone={timeZone} />
          ) : (
            <EmptyState icon={Inbox} title="No records">
              None has this value.
            </EmptyState>
          )}
        </Card>
      </div>
    </div>
  );
}
