import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { AlertEditor } from '@/app/(shell)/alerts/editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Edit alert' };

export default async function EditAlertPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  const kit = await editorKit(caller, 'alert', (await params).name);
  return <AlertEditor key={kit.start.origin?.revision} kit={kit} />;
}
