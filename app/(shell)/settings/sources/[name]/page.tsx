import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type NamedPageProps, SettingEditor } from '@/app/(shell)/settings/_kinds/setting-editor';
import { SourceAside } from '@/app/(shell)/settings/sources/status';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Source' };

export default async function SourcePage({ params }: NamedPageProps): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  return (
    <SettingEditor caller={caller} kind="source" subject={(await params).name} aside={SourceAside} featured="all" />
  );
}
