import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { AppEditor } from '@/app/(shell)/apps/_edit/app-editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Edit app' };

interface EditAppPageProps {
  params: Promise<{ name: string }>;
  searchParams: Promise<{ samples?: string; step?: string | string[] }>;
}

export default async function EditAppPage({ params, searchParams }: EditAppPageProps): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  const [{ name }, { samples, step }] = await Promise.all([params, searchParams]);
  const kit = await editorKit(caller, 'app', name);
  return (
    <AppEditor
      key={name}
      kit={kit}
      startAt={step?.toString()}
      samplesFrom={samples === 'rejected' ? samples : undefined}
    />
  );
}
