import { BellRing } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { PauseButton } from '@/app/(shell)/_shell/pause-button';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { pauseAlert } from '@/app/(shell)/alerts/actions';
import { AlertBadge, AlertNotices } from '@/app/(shell)/alerts/standing';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import type { Alert } from '@/lib/alerts/schema';
import { may, type Caller } from '@/lib/control/access/rights';
import { listDefinitions } from '@/lib/control/catalogue';
import { countIncidents } from '@/lib/control/incidents';
import { counted } from '@/lib/counted';
import { host } from '@/lib/link';
import { WEEK } from '@/lib/time/units';

export const metadata: Metadata = { title: 'Alerts' };

export default async function AlertsPage(): Promise<ReactNode> {
  const caller = await requireCaller('inspect');
  const alerts = await listDefinitions('alert');
  const create = may(caller, 'edit') && <ButtonLink href="/new-alert">New alert</ButtonLink>;

  return (
    <>
      <AutoRefresh />
      <PageHeader
        title="Alerts"
        description="The rules that watch your figures, and open an incident when one goes wrong."
      >
        {alerts.length > 0 && create}
      </PageHeader>
      <Card>
        {alerts.length > 0 ? (
          <ul className="divide-y">
            {alerts.map(({ id, definition }) => (
              <AlertRow key={id} alert={definition} caller={caller} />
            ))}
          </ul>
        ) : (
          <EmptyState icon={BellRing} title="No alerts yet" action={create}>
            Make one from the menu of any tile, or start from a dataset.
          </EmptyState>
        )}
      </Card>
    </>
  );
}

const lastWeek = (): number => Date.now() - WEEK;

async function AlertRow({ alert, caller }: { alert: Alert; caller: Caller }): Promise<ReactNode> {
  const { name, title = name, dataset, egresses } = alert;
  const [status, incidents] = await Promise.all([
    host().worker.alertStatus(name),
    countIncidents(caller, { alert: name, from: lastWeek() }),
  ]);
  return (
    <li className="grid grid-cols-1 gap-2 px-5 py-4">
      <div className="flex items-center gap-4">
        <Link href={`/alerts/${name}`} prefetch={false} className="group min-w-0 flex-1 rounded-sm">
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h2 className="truncate font-semibold group-hover:underline">{title}</h2>
            <AlertBadge status={status} />
            <SimulatedBadge name={name} />
          </div>
          <p className="text-muted mt-1 text-[13px] wrap-anywhere">
            {status.rule} · in {dataset}
          </p>
        </Link>
        <div className="text-muted text-right text-[13px] tabular-nums max-sm:hidden">
          <p>{incidents > 0 ? counted(incidents, 'incident') : 'No incidents'} in 7 days</p>
          {egresses.length === 0 && <p className="text-faint">Notifies nobody</p>}
        </div>
        {may(caller, 'edit') && <PauseButton name={name} isPaused={status.state === 'paused'} pause={pauseAlert} />}
      </div>
      <AlertNotices status={status} />
    </li>
  );
}
