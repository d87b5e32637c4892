'use client';

import { type ReactNode, useEffect, useState } from 'react';
import type { Draft } from '@/app/(shell)/_editor/use-draft';
import { useLoaded } from '@/app/(shell)/_editor/use-loaded';
import { PauseButton } from '@/app/(shell)/_shell/pause-button';
import { pauseSource } from '@/app/(shell)/settings/_kinds/actions';
import { TestPanel } from '@/app/(shell)/settings/_kinds/test-panel';
import { Ago } from '@/app/_ui/ago';
import { callApi } from '@/app/_api/call';
import { Badge, type Tone } from '@/app/_ui/badge';
import { cardClass } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';
import type { SourceFact, SourceStatus } from '@/lib/calls/connectors';
import { capitalised } from '@/lib/dashboards/words';

const TONES: Record<SourceStatus['state'], Tone> = {
  running: 'good',
  paused: 'neutral',
  retrying: 'warn',
  stopped: 'bad',
};

/** Each look may ask the outside system. */
const REFRESH_MS = 5000;

export function SourceBadge({ state }: Pick<SourceStatus, 'state'>): ReactNode {
  return <Badge tone={TONES[state]}>{capitalised(state)}</Badge>;
}

function factText({ value, unit }: SourceFact): string {
  if (unit !== 'bytes') return value.toLocaleString('en');
  return (Number(value) / 2 ** 20).toLocaleString('en', { style: 'unit', unit: 'megabyte', maximumFractionDigits: 1 });
}

/** How the saved source is doing, over the test of the one in the form. */
export function SourceAside({ draft }: { draft: Draft }): ReactNode {
  const [looks, setLooks] = useState(0);
  // Not a server action: those take turns, so an outside system that is slow would hold up the form's checks.
  const { value: status, isCurrent } = useLoaded(
    String(looks),
    async (signal) => (await callApi<SourceStatus>('GET', `/sources/${draft.storedName}`, undefined, signal)).reply,
  );
  useEffect(() => {
    const timer = isCurrent ? setTimeout(() => setLooks(looks + 1), REFRESH_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isCurrent, looks]);

  return (
    <div className="grid grid-cols-1 gap-4">
      {status && (
        <section aria-label="Status" className={`${cardClass} grid grid-cols-1 gap-3 p-5`}>
          <header className="flex items-center gap-2">
            <h2 className="font-semibold">Status</h2>
            <SourceBadge state={status.state} />
            <div className="ml-auto">
              <PauseButton
                name={status.name}
                isPaused={status.state === 'paused'}
                pause={pauseSource}
                onDone={() => setLooks((count) => count + 1)}
              />
            </div>
          </header>
          {status.error && <Notice tone="bad">{status.error}</Notice>}
          {status.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          <dl className="grid gap-1.5 text-[13px]">
            <Fact label="Events sent">{status.sent.toLocaleString('en')}</Fact>
            <Fact label="Last event">{status.lastEvent ? <Ago time={new Date(status.lastEvent)} /> : 'None yet'}</Fact>
            {status.facts.map((fact) => (
              <Fact key={fact.label} label={fact.label}>
                {factText(fact)}
              </Fact>
            ))}
          </dl>
        </section>
      )}
      <TestPanel draft={draft} />
    </div>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex justify-between gap-4">
      <dt className="text-muted">{label}</dt>
      <dd className="text-right font-medium wrap-anywhere tabular-nums">{children}</dd>
    </div>
  );
}
