import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Builder } from '@/app/(shell)/_builder/builder';
import { builderKit } from '@/app/(shell)/_builder/start';
import type { DashboardPageProps } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';
import { getDefinition } from '@/lib/control/catalogue';
import { editableOf } from '@/lib/control/editing';

export const metadata: Metadata = { title: 'Edit dashboard' };

export default async function EditDashboardPage({ params }: DashboardPageProps): Promise<ReactNode> {
  await requireCaller('edit');
  const stored = (await getDefinition('dashboard', (await params).name)) ?? notFound();
  return <Builder key={stored.id} start={editableOf(stored)} {...await builderKit()} />;
}
