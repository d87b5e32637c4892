import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { Rebuild } from '@/app/(shell)/apps/[name]/rebuild';
import { RejectedEvents } from '@/app/(shell)/apps/[name]/rejected-events';
import { AppCounts, describeFlow, StateBadge } from '@/app/(shell)/apps/app-status';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { requireCaller } from '@/app/_api/page';
import { Card } from '@/app/_ui/card';
import { CodeBlock } from '@/app/_ui/code-block';
import { PageHeader } from '@/app/_ui/page-header';
import { getDefinition } from '@/lib/control/catalogue';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'App' };

const REJECTED_SHOWN = 20;

export default async function AppPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  await requireCaller('inspect');
  const { name } = await params;
  const { source } = (await getDefinition('app', name)) ?? notFound();
  const { worker, timeZone } = host();
  const [app, rejected] = await Promise.all([worker.appStatus(name), worker.rejectedEvents(name, REJECTED_SHOWN)]);
  const drops = Object.entries(app.drops).filter(([, count]) => count > 0);

  return (
    <>
      <AutoRefresh />
      <BackLink href="/apps" label="Apps" />
      <PageHeader title={name} badge={<StateBadge state={app.state} />} description={describeFlow(app)} />
      <Card className="p-5">
        <AppCounts app={app} />
        {app.state === 'stopped' && <Rebuild app={name} />}
      </Card>
      <div className="mt-8 grid items-start gap-x-4 gap-y-8 lg:grid-cols-2">
        <div className="grid min-w-0 gap-8">
          <Section title="Latest rejected events">
            <RejectedEvents events={rejected} timeZone={timeZone} />
          </Section>
          {drops.length > 0 && (
            <Section title="Dropped or skipped, by step">
              <Card>
                <dl className="divide-y text-[13px]">
                  {drops.map(([step, count]) => (
                    <div key={step} className="flex justify-between gap-4 px-4 py-2.5">
                      <dt className="text-muted wrap-anywhere">{step}</dt>
                      <dd className="font-medium tabular-nums">{count.toLocaleString('en')}</dd>
                    </div>
                  ))}
                </dl>
              </Card>
            </Section>
          )}
        </div>
        <Section title="Definition">
          <CodeBlock label={`${name}.yaml`} code={source.trim()} />
        </Section>
      </div>
    </>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="min-w-0">
      <h2 className="mb-3 font-semibold">{title}</h2>
      {children}
    </section>
  );
}
