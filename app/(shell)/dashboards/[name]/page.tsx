import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BriefingButton } from '@/app/(shell)/briefings/briefing-button';
import { LiveDashboard } from '@/app/(shell)/dashboards/[name]/live-dashboard';
import { caseKinds, filterFieldsOf } from '@/app/(shell)/dashboards/[name]/surroundings';
import { type DashboardPageProps, readSearch } from '@/app/(shell)/dashboards/search-params';
import { currentCaller, requireCaller } from '@/app/_api/page';
import { showingOf } from '@/app/_feeds/showing';
import { may } from '@/lib/control/access/rights';
import { dashboardSeenBy } from '@/lib/control/access/sight';
import { caseKeysIn } from '@/lib/dashboards/cases';
import { datasetOf } from '@/lib/dashboards/view';

export async function generateMetadata({ params }: DashboardPageProps): Promise<Metadata> {
  const caller = await currentCaller();
  if (!caller || !may(caller, 'view')) return {};
  const { name } = await params;
  return { title: (await dashboardSeenBy(caller, name))?.title ?? name };
}

export default async function DashboardPage({ params, searchParams }: DashboardPageProps): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const { name } = await params;
  const definition = (await dashboardSeenBy(caller, name)) ?? notFound();
  const datasets = [...new Set(definition.tiles.map((tile) => datasetOf(tile, definition)))];
  const [start, filterFields, kinds] = await Promise.all([
    showingOf(definition, await readSearch(searchParams)),
    filterFieldsOf(datasets),
    caseKinds(),
  ]);
  const caseFields = Object.fromEntries(
    datasets.map((dataset) => [dataset, caseKeysIn(kinds, dataset).flatMap((key) => (key.length === 1 ? key : []))]),
  );

  return (
    <LiveDashboard
      key={name}
      start={start}
      filterFields={filterFields}
      caseFields={caseFields}
      mayEdit={may(caller, 'edit')}
      briefing={<BriefingButton dashboard={name} caller={caller} />}
    />
  );
}
