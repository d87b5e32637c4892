import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { metersOf } from '@/app/(shell)/apps/[name]/meters';
import { RunningApp } from '@/app/(shell)/apps/[name]/running-app';
import { flowOf } from '@/app/(shell)/apps/_flow/model';
import { requireCaller } from '@/app/_api/page';
import { getDefinition } from '@/lib/control/catalogue';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'App' };

export default async function AppPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  await requireCaller('inspect');
  const { name } = await params;
  const { id, definition: app, revision } = (await getDefinition('app', name)) ?? notFound();
  const { worker, timeZone } = host();
  const [status, rejected] = await Promise.all([worker.appStatus(name), worker.rejectedGroups(name)]);

  return (
    <>
      <BackLink href="/apps" label="Apps" />
      <RunningApp
        key={revision}
        id={id}
        status={status}
        rejected={rejected}
        flow={flowOf(app)}
        meters={metersOf(app)}
        contexts={app.contexts.map(({ name, key }) => ({ name, parts: Object.keys(key) }))}
        timeZone={app.timeZone ?? timeZone}
      />
    </>
  );
}
