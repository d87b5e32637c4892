import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { BriefingEditor } from '@/app/(shell)/briefings/editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Edit briefing' };

export default async function EditBriefingPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  return <BriefingEditor kit={await editorKit(caller, 'briefing', (await params).name)} />;
}
