'use client';

import { Pencil, Tv } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useRouter, useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useState } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { ExploreBar, type FilterField } from '@/app/(shell)/dashboards/[name]/_bar/explore-bar';
import { pushSearch } from '@/app/(shell)/dashboards/[name]/push-search';
import { type CaseFields, useExplorers } from '@/app/(shell)/dashboards/[name]/use-explorers';
import type { Explaining } from '@/app/_explain/explain-dialog';
import { LiveStatus } from '@/app/_tiles/live-status';
import { TileGrid } from '@/app/_tiles/tile-grid';
import { useFeed } from '@/app/_tiles/use-feed';
import { ButtonLink } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import type { Showing } from '@/lib/dashboards/messages';

const ExplainDialog = dynamic(async () => (await import('@/app/_explain/explain-dialog')).ExplainDialog, {
  loading: () => null,
});

interface LiveDashboardProps {
  start: Showing;
  filterFields: FilterField[];
  caseFields: CaseFields;
  mayEdit: boolean;
  briefing: ReactNode;
}

export function LiveDashboard({ start, filterFields, caseFields, mayEdit, briefing }: LiveDashboardProps): ReactNode {
  const { name } = start.dashboard;
  const router = useRouter();
  const asked = useSearchParams().toString();
  const feed = useFeed(start, { name, search: asked });
  const { dashboard, view, fault, freshness, refusal } = feed;
  // What is wrong with a URL is left behind by the next click.
  const search = fault ? '' : asked;
  const [failure, onFailure] = useState<string>();
  const [explaining, onExplain] = useState<Explaining>();
  const explorers = useExplorers(feed, search, caseFields, { mayEdit, onFailure, onExplain });

  // The page itself knows what to show: the sign-in, that there is no such dashboard, or the fields of new datasets.
  const datasets = Object.keys(view.begins).join();
  const isBehind = Boolean(refusal) || datasets !== Object.keys(start.view.begins).join();
  useEffect(() => {
    if (isBehind) router.refresh();
  }, [isBehind, refusal, datasets, router]);

  return (
    <>
      <div className="-mb-5">
        <PageHeader
          title={dashboard.title ?? name}
          badge={<SimulatedBadge name={name} />}
          description={dashboard.description}
        >
          <div className="flex justify-end gap-2 self-start max-sm:flex-wrap">
            <ButtonLink
              href={`/wall?dashboard=${name}`}
              variant="ghost"
              size="sm"
              prefetch={false}
              className="max-md:hidden"
            >
              <Tv />
              Wall mode
            </ButtonLink>
            {briefing}
            {mayEdit && (
              <ButtonLink href={`/dashboards/${name}/edit`} variant="secondary" size="sm" prefetch={false}>
                <Pencil />
                Edit
              </ButtonLink>
            )}
          </div>
        </PageHeader>
      </div>
      <ExploreBar
        view={view}
        params={new URLSearchParams(search)}
        onChange={pushSearch}
        fields={filterFields}
        status={<LiveStatus freshness={freshness} />}
      >
        {fault && <Notice tone="warn">{fault} This is the usual view instead.</Notice>}
        {failure && <Notice tone="bad">{failure}</Notice>}
        {freshness.detail && <Notice tone="bad">{freshness.detail}</Notice>}
      </ExploreBar>
      <TileGrid feed={feed} explorers={explorers} />
      {explaining && <ExplainDialog {...explaining} onClose={() => onExplain(undefined)} />}
    </>
  );
}
