import { clsx } from 'clsx';
import { BellRing, CircleCheck, SearchX } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { InboxFilters } from '@/app/(shell)/incidents/filters';
import { keptCurrent, Responses } from '@/app/(shell)/incidents/responses';
import { Standing, whenOf } from '@/app/(shell)/incidents/standing';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { topCauseOf } from '@/lib/alerts/findings';
import type { Incident } from '@/lib/alerts/incident';
import { type Caller, may } from '@/lib/control/access/rights';
import { sees } from '@/lib/control/access/sight';
import { listDefinitions } from '@/lib/control/catalogue';
import { assigneesFor, countIncidents, INCIDENT_STATES, listIncidents } from '@/lib/control/incidents';
import { capitalised } from '@/lib/dashboards/words';
import { limits } from '@/lib/limits';

export const metadata: Metadata = { title: 'Incidents' };

export default async function IncidentsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const { count, refresher } = await keptCurrent(caller);
  const search = await readSearch(searchParams);
  const view = [...INCIDENT_STATES, 'all' as const].find((each) => each === search.get('show')) ?? 'attention';
  const [alert, dataset, assignee] = ['alert', 'dataset', 'assignee'].map((key) => search.get(key) || undefined);
  const filter = {
    state: view === 'all' ? undefined : view,
    alert,
    assignee,
    datasets: dataset ? [dataset] : undefined,
  };
  const [incidents, total, stored] = await Promise.all([
    listIncidents(caller, { ...filter, limit: limits.inboxRows }),
    countIncidents(caller, filter),
    listDefinitions('alert'),
  ]);
  const alerts = stored.map(({ definition }) => definition).filter((each) => sees(caller, each.dataset));
  const datasets = [...new Set(alerts.map((each) => each.dataset))].sort();
  const people = (await Promise.all(datasets.map(assigneesFor))).flat().sort();

  return (
    <div className="mx-auto max-w-6xl">
      {refresher}
      <PageHeader title="Incidents" description="What went wrong, where, and by how much.">
        {may(caller, 'inspect') && (
          <ButtonLink href="/alerts" prefetch={false} variant="secondary" size="sm">
            <BellRing />
            Alert rules
          </ButtonLink>
        )}
      </PageHeader>
      <InboxFilters
        view={view}
        views={{
          attention: `To attend to${count > 0 ? ` (${count})` : ''}`,
          firing: 'Firing',
          resolved: 'Resolved',
          all: 'All',
        }}
        choices={{ alert: alerts.map(({ name }) => name), dataset: datasets, assignee: people }}
      />
      <Card>
        {incidents.length > 0 ? (
          <ul aria-label="Incidents" className="divide-y">
            {incidents.map((incident) => (
              <Row key={incident.id} incident={incident} caller={caller} />
            ))}
          </ul>
        ) : alerts.length === 0 ? (
          <EmptyState
            icon={BellRing}
            title="Nothing is being watched"
            action={may(caller, 'edit') && <ButtonLink href="/new-alert">New alert</ButtonLink>}
          >
            {may(caller, 'edit')
              ? 'Choose “Alert on this” in the menu of any tile, or start from a dataset.'
              : 'Once an editor makes an alert, what it finds will show here.'}
          </EmptyState>
        ) : alert || dataset || assignee ? (
          <EmptyState icon={SearchX} title="No matching incidents">
            Remove a filter, or look under All.
          </EmptyState>
        ) : (
          <EmptyState icon={CircleCheck} title={view === 'attention' ? 'Nothing to attend to' : 'No incidents'}>
            New ones show here as they open.
          </EmptyState>
        )}
      </Card>
      {total > incidents.length && (
        <p className="text-faint mt-3 text-[13px]">
          The newest {incidents.length} of {total.toLocaleString('en')}. For older ones, choose an alert or a dataset.
        </p>
      )}
    </div>
  );
}

function Row({ incident, caller }: { incident: Incident; caller: Caller }): ReactNode {
  const { id, title, headline, needsAttention, watched } = incident;
  const cause = topCauseOf(incident);
  return (
    <li className="hover:bg-sunken/50 relative flex items-start gap-3 p-4 first:rounded-t-xl last:rounded-b-xl sm:px-5">
      <span className={clsx('mt-2 size-2 shrink-0 rounded-full', needsAttention ? 'bg-bad' : 'bg-line-strong')} />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Link
            href={`/incidents/${id}`}
            prefetch={false}
            className="rounded-sm font-semibold wrap-anywhere after:absolute after:inset-0"
          >
            {title}
          </Link>
          <Standing incident={incident} />
          <SimulatedBadge name={watched.dataset} />
        </div>
        <p className="mt-1 text-[13px] wrap-anywhere">
          {headline}. {cause && <span className="text-muted">{capitalised(cause)}.</span>}
        </p>
        <p className="text-faint mt-1 text-xs wrap-anywhere">
          {whenOf(incident)} {watched.timeZone} · {watched.dataset}
        </p>
      </div>
      <Responses incident={incident} caller={caller} />
    </li>
  );
}
