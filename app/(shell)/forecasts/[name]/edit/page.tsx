import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { editorKit } from '@/app/(shell)/_editor/kit';
import { ForecastEditor } from '@/app/(shell)/forecasts/editor';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Edit forecast' };

export default async function EditForecastPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  return <ForecastEditor kit={await editorKit(caller, 'forecast', (await params).name)} />;
}
