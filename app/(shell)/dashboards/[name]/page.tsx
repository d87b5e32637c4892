import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { LiveDashboard } from '@/app/(shell)/dashboards/[name]/live-dashboard';
import { feedStart } from '@/app/(shell)/dashboards/feed-start';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { currentCaller, requireCaller } from '@/app/_api/page';
import { may } from '@/lib/control/access/rights';
import { getDefinition } from '@/lib/control/catalogue';

interface PageProps {
  params: Promise<{ name: string }>;
  searchParams: SearchParams;
}

export async function generateMetadata({ params }: PageProps): Promise<Metadata> {
  const caller = await currentCaller();
  if (!caller || !may(caller, 'view')) return {};
  const { name } = await params;
  return { title: (await getDefinition('dashboard', name))?.definition.title ?? name };
}

export default async function DashboardPage({ params, searchParams }: PageProps): Promise<ReactNode> {
  await requireCaller('view');
  const { name } = await params;
  const { definition } = (await getDefinition('dashboard', name)) ?? notFound();
  const { fault, ...start } = await feedStart(definition, await readSearch(searchParams));

  return (
    <LiveDashboard key={`${name}?${start.search}`} start={start} fault={fault} badge={<SimulatedBadge name={name} />} />
  );
}
