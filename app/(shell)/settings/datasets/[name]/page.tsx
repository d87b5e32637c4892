import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type NamedPageProps, SettingEditor } from '@/app/(shell)/settings/_kinds/setting-editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Dataset' };

export default async function DatasetPage({ params }: NamedPageProps): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  return <SettingEditor caller={caller} kind="dataset" subject={(await params).name} featured="all" />;
}
