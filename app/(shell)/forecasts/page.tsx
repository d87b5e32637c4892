import { TrendingUp } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DefinitionCard } from '@/app/(shell)/_shell/definition-card';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { describeEdge, describeForecast, StandingBadge, wholePercent } from '@/app/(shell)/forecasts/standing';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { forecastsSeenBy } from '@/lib/control/access/forecasts';
import { may } from '@/lib/control/access/rights';
import type { Forecast } from '@/lib/definitions/forecast';
import { baselineOf } from '@/lib/forecast/issuing/baseline';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Forecasts' };

export default async function ForecastsPage(): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const forecasts = await forecastsSeenBy(caller);
  const create = may(caller, 'edit') && <ButtonLink href="/new-forecast">New forecast</ButtonLink>;

  return (
    <>
      <AutoRefresh />
      <PageHeader
        title="Forecasts"
        description="What is coming, afresh as each period closes, and how good past forecasts were."
      >
        {forecasts.length > 0 && create}
      </PageHeader>
      <div className="grid gap-4">
        {forecasts.map((forecast) => (
          <ForecastCard key={forecast.name} forecast={forecast} />
        ))}
        {forecasts.length === 0 && (
          <Card>
            <EmptyState icon={TrendingUp} title="No forecasts yet" action={create}>
              {create
                ? 'Choose “Forecast this” in the menu of any time chart, or start from a dataset.'
                : 'Those that an editor makes will show here.'}
            </EmptyState>
          </Card>
        )}
      </div>
    </>
  );
}

async function ForecastCard({ forecast }: { forecast: Forecast }): Promise<ReactNode> {
  const { name, title, every } = forecast;
  const { worker } = host();
  const [[status], report] = await Promise.all([worker.forecastStatus(name), worker.forecastReport(name, {})]);
  const score = report?.overall;
  return (
    <DefinitionCard
      href={`/forecasts/${name}`}
      name={name}
      title={title}
      badge={<StandingBadge status={status} />}
      description={describeForecast(forecast)}
    >
      {score && (
        <p className="text-[13px] tabular-nums">
          <span className="font-semibold">Off by {wholePercent(score.errorShare)}</span> on average
          {score.versus && (
            <span className="text-muted">
              {' '}
              · {describeEdge(score.versus)} than {baselineOf(every).label.toLowerCase()}
            </span>
          )}
        </p>
      )}
    </DefinitionCard>
  );
}
