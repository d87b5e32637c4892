import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DefinitionEditor } from '@/app/(shell)/_editor/definition-editor';
import { editorKit } from '@/app/(shell)/_editor/kit';
import type { DashboardPageProps } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Edit dashboard' };

export default async function DashboardYamlPage({ params }: DashboardPageProps): Promise<ReactNode> {
  const kit = await editorKit(await requireCaller('edit'), 'dashboard', (await params).name);
  return <DefinitionEditor key={kit.start.origin?.revision} kit={kit} startView="yaml" />;
}
