'use client';

import { useState, type ReactNode } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { Controls } from '@/app/(shell)/apps/[name]/controls';
import { KeyStateView } from '@/app/(shell)/apps/[name]/key-state';
import { LiveFlow } from '@/app/(shell)/apps/[name]/live-flow';
import type { Meter } from '@/app/(shell)/apps/[name]/meters';
import { RejectedEvents } from '@/app/(shell)/apps/[name]/rejected-events';
import { UnwrittenOffer } from '@/app/(shell)/apps/[name]/unwritten-offer';
import { useStatus } from '@/app/(shell)/apps/[name]/use-status';
import type { Flow } from '@/app/(shell)/apps/_flow/model';
import { AppCounts, describeFlow, StateBadge } from '@/app/(shell)/apps/app-status';
import { Card } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import type { RejectedGroup } from '@/lib/calls/apps';
import type { AppStatus } from '@/lib/link';

interface RunningAppProps {
  id: string;
  status: AppStatus;
  rejected: RejectedGroup[];
  flow: Flow;
  meters: Record<string, Meter>;
  contexts: { name: string; parts: string[] }[];
  timeZone: string;
}

export function RunningApp({
  id,
  status: first,
  rejected,
  flow,
  meters,
  contexts,
  timeZone,
}: RunningAppProps): ReactNode {
  const live = useStatus(first);
  const [refusal, setRefusal] = useState<string>();
  const { status } = live;
  const problem = refusal ?? live.problem;

  return (
    <>
      <PageHeader
        title={status.name}
        badge={
          <>
            <StateBadge state={status.state} />
            <SimulatedBadge name={status.name} />
          </>
        }
        description={<span suppressHydrationWarning>{describeFlow(status)}</span>}
      >
        <Controls id={id} live={live} onProblem={setRefusal} />
      </PageHeader>
      <div className="grid grid-cols-1 gap-4">
        {problem && <Notice tone="bad">{problem}</Notice>}
        <UnwrittenOffer app={status.name} />
        <Card className="p-5">
          <AppCounts app={status} timeZone={timeZone} />
        </Card>
        <Card className="p-4">
          <LiveFlow flow={flow} meters={meters} live={live} />
        </Card>
      </div>
      <div className="mt-8 grid grid-cols-1 items-start gap-x-4 gap-y-8 lg:grid-cols-2">
        <Section title="Rejected events">
          <RejectedEvents first={rejected} live={live} timeZone={timeZone} />
        </Section>
        {contexts.length > 0 && (
          <Section title="One key’s state">
            <KeyStateView app={status.name} contexts={contexts} timeZone={timeZone} />
          </Section>
        )}
      </div>
    </>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="mb-3 font-semibold">{title}</h2>
      {children}
    </section>
  );
}
