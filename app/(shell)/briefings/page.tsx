import { Newspaper } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DefinitionCard } from '@/app/(shell)/_shell/definition-card';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { readBriefing } from '@/app/(shell)/briefings/read';
import { describeBriefing, StandingBadge } from '@/app/(shell)/briefings/standing';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import type { Briefing } from '@/lib/briefings/schema';
import { may } from '@/lib/control/access/rights';
import { briefingsSeenBy } from '@/lib/control/briefings';
import { formatPeriod } from '@/lib/dashboards/format';

export const metadata: Metadata = { title: 'Briefings' };

export default async function BriefingsPage(): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const briefings = await briefingsSeenBy(caller);
  const create = may(caller, 'edit') && <ButtonLink href="/new-briefing">New briefing</ButtonLink>;

  return (
    <>
      <AutoRefresh />
      <PageHeader title="Briefings" description="The hour, day or week in plain words, with every figure checked.">
        {briefings.length > 0 && create}
      </PageHeader>
      <div className="grid grid-cols-1 gap-4">
        {briefings.map((briefing) => (
          <BriefingCard key={briefing.name} briefing={briefing} />
        ))}
        {briefings.length === 0 && (
          <Card>
            <EmptyState icon={Newspaper} title="No briefings yet" action={create}>
              {create
                ? 'Choose “Brief me” on any dashboard, or start from a few measures.'
                : 'Those that an editor makes will show here.'}
            </EmptyState>
          </Card>
        )}
      </div>
    </>
  );
}

async function BriefingCard({ briefing }: { briefing: Briefing }): Promise<ReactNode> {
  const { name, title } = briefing;
  const { status, written } = await readBriefing(name, 1);
  const latest = written.at(0);
  return (
    <DefinitionCard
      href={`/briefings/${name}`}
      name={name}
      title={title}
      badge={<StandingBadge status={status} />}
      description={describeBriefing(briefing)}
    >
      {latest && (
        <>
          <p className="line-clamp-2 max-w-3xl text-sm leading-relaxed wrap-anywhere">{latest.text.split('\n')[0]}</p>
          <p className="text-faint mt-1 text-xs">
            {formatPeriod(latest.from, latest.to!, status.timeZone)} · Written by {latest.by}
          </p>
        </>
      )}
    </DefinitionCard>
  );
}
