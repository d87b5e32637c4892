import { Pencil } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { PauseButton } from '@/app/(shell)/_shell/pause-button';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { pauseAlert } from '@/app/(shell)/alerts/actions';
import { BacktestCard } from '@/app/(shell)/alerts/backtest-card';
import { AlertBadge, AlertNotices } from '@/app/(shell)/alerts/standing';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { nameSpan } from '@/lib/alerts/wording';
import { may } from '@/lib/control/access/rights';
import { getDefinition } from '@/lib/control/catalogue';
import { listIncidents } from '@/lib/control/incidents';
import { formatTime } from '@/lib/dashboards/format';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Alert' };

const INCIDENTS_SHOWN = 10;

export default async function AlertPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const caller = await requireCaller('inspect');
  const { definition: alert } = (await getDefinition('alert', (await params).name)) ?? notFound();
  const { name, title = name, dataset, description, egresses } = alert;
  const [status, incidents] = await Promise.all([
    host().worker.alertStatus(name),
    listIncidents(caller, { alert: name, limit: INCIDENTS_SHOWN }),
  ]);

  return (
    <>
      <AutoRefresh />
      <BackLink href="/alerts" label="Alerts" />
      <PageHeader
        title={title}
        description={`${status.rule} · in ${dataset}`}
        badge={
          <>
            <AlertBadge status={status} />
            <SimulatedBadge name={name} />
          </>
        }
      >
        {may(caller, 'edit') && (
          <div className="flex gap-2 self-start max-sm:flex-col">
            <PauseButton name={name} isPaused={status.state === 'paused'} pause={pauseAlert} />
            <ButtonLink href={`/alerts/${name}/edit`} variant="secondary" size="sm" prefetch={false}>
              <Pencil />
              Edit
            </ButtonLink>
          </div>
        )}
      </PageHeader>
      <div className="grid grid-cols-1 gap-4">
        <AlertNotices status={status} />
        {egresses.length === 0 && (
          <Notice>
            It notifies nobody: its incidents show only here and in the inbox. Edit it to add Slack, Teams, email or a
            webhook.
          </Notice>
        )}
        {egresses.length > 0 && !process.env.STREAMGAUGE_PUBLIC_URL && (
          <Notice tone="warn">
            Its messages link to {host().url}. If people reach this server elsewhere, set STREAMGAUGE_PUBLIC_URL.
          </Notice>
        )}
        <BacktestCard alert={alert} isBrief />
        <Card className="p-5 text-[13px]">
          <header className="flex flex-wrap items-baseline justify-between gap-x-4">
            <h2 className="text-sm font-semibold">Latest incidents</h2>
            {status.at !== null && <p className="text-muted">Judged up to {formatTime(status.at, status.timeZone)}</p>}
          </header>
          {description && <p className="text-muted mt-1 wrap-anywhere">{description}</p>}
          {incidents.length === 0 && <p className="text-muted mt-3">None so far.</p>}
          <ul className="-mx-2 mt-2">
            {incidents.map((incident) => (
              <li key={incident.id}>
                <Link
                  href={`/incidents/${incident.id}`}
                  prefetch={false}
                  className="hover:bg-sunken flex flex-wrap items-center gap-x-3 gap-y-0.5 rounded-lg p-2"
                >
                  <Badge tone={incident.to === null ? 'bad' : 'neutral'}>
                    {incident.to === null ? 'Firing' : 'Resolved'}
                  </Badge>
                  <span className="min-w-48 flex-1 wrap-anywhere">{incident.headline}</span>
                  <span className="text-muted tabular-nums">{nameSpan(incident, status.timeZone)}</span>
                </Link>
              </li>
            ))}
          </ul>
        </Card>
      </div>
    </>
  );
}
