import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CaseView } from '@/app/(shell)/dashboards/[name]/case/case-view';
import { readSearch } from '@/app/(shell)/dashboards/search-params';
import type { IncidentPageProps } from '@/app/(shell)/incidents/[id]/page';
import { incidentOrNotFound } from '@/app/(shell)/incidents/[id]/read-incident';
import { requireCaller } from '@/app/_api/page';
import { readFilters } from '@/lib/dashboards/exploration';
import { withSearch } from '@/lib/dashboards/links';

export const metadata: Metadata = { title: 'Case' };

export default async function IncidentCasePage({ params, searchParams }: IncidentPageProps): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const { id, title, watched } = await incidentOrNotFound(caller, (await params).id);
  const search = await readSearch(searchParams);
  const key = readFilters(search);
  if (key.length === 0) notFound();
  const back = { href: withSearch(`/incidents/${id}`, new URLSearchParams(search.get('view') ?? '')), label: title };
  return <CaseView dataset={watched.dataset} caseKey={key} scope={caller} timeZone={watched.timeZone} back={back} />;
}
