import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { type NamedPageProps, SettingEditor } from '@/app/(shell)/settings/_kinds/setting-editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Connection' };

export default async function ConnectionPage({ params }: NamedPageProps): Promise<ReactNode> {
  const caller = await requireCaller('administer');
  return <SettingEditor caller={caller} kind="connection" subject={(await params).name} />;
}
