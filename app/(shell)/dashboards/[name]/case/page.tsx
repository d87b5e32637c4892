import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CaseView } from '@/app/(shell)/dashboards/[name]/case/case-view';
import { type DashboardPageProps, readSearch } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';
import { showingOf } from '@/app/_feeds/showing';
import { dashboardSeenBy, sees } from '@/lib/control/access/sight';
import { readFilters } from '@/lib/dashboards/exploration';
import { withSearch } from '@/lib/dashboards/links';

export const metadata: Metadata = { title: 'Case' };

export default async function CasePage({ params, searchParams }: DashboardPageProps): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const { name } = await params;
  const definition = (await dashboardSeenBy(caller, name)) ?? notFound();
  const search = await readSearch(searchParams);
  const [dataset, key] = [search.get('dataset') ?? notFound(), readFilters(search)];
  if (key.length === 0 || !sees(caller, dataset)) notFound();

  const viewed = new URLSearchParams(search.get('view') ?? '');
  const { timeZone } = (await showingOf(definition, viewed)).view;
  const back = viewed.has('tile')
    ? { href: withSearch(`/dashboards/${name}/records`, viewed), label: 'Records' }
    : { href: withSearch(`/dashboards/${name}`, viewed), label: definition.title ?? name };
  return <CaseView dataset={dataset} caseKey={key} scope={caller} timeZone={timeZone} back={back} />;
}
