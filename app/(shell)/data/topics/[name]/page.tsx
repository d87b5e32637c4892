import { ChevronRight, Radio, SearchX } from 'lucide-react';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { type DashboardPageProps, readSearch } from '@/app/(shell)/dashboards/search-params';
import { Facts, Section } from '@/app/(shell)/data/parts';
import { SearchBar } from '@/app/(shell)/data/search-bar';
import { EventList } from '@/app/(shell)/data/topics/[name]/event-list';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import type { TopicPage } from '@/lib/calls/storage';
import { addressOf } from '@/lib/definitions/app';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Topic' };

export default async function TopicEventsPage({ params, searchParams }: DashboardPageProps): Promise<ReactNode> {
  await requireCaller('inspect');
  const { connection, search = '', cursor } = Object.fromEntries(await readSearch(searchParams));
  const topic = addressOf({ topic: (await params).name, connection })!;
  const { worker, timeZone } = host();
  const stored = (await worker.storage()).topics.find(({ name }) => name === topic) ?? notFound();
  const page = await worker.readTopic({ topic, search, cursor }).catch(report);
  const linkTo = (next = ''): string =>
    `?${new URLSearchParams(Object.entries({ connection, search, cursor: next }).filter(([, value]) => value))}`;

  return (
    <>
      <BackLink href="/data" label="Data" />
      <PageHeader title={topic} description={stored.description} badge={<Badge>Topic</Badge>} />
      <Facts kind="topic" stored={stored} />
      <Section title="Events" about={`Newest first, by arrival in ${timeZone}.`}>
        <SearchBar
          name="search"
          label="Search the events"
          placeholder="Any text, such as an order’s id"
          action="Search"
          value={search}
          connection={connection}
        />
        {'detail' in page ? (
          <Notice tone="bad">{page.detail}</Notice>
        ) : (
          <Card className="overflow-hidden">
            {page.events.length > 0 ? (
              <EventList events={page.events} search={search} timeZone={timeZone} />
            ) : (
              <Nothing page={page} search={search} />
            )}
          </Card>
        )}
        <nav aria-label="Pages" className="mt-3 flex justify-end gap-2">
          {cursor && (
            <ButtonLink href={linkTo()} prefetch={false} variant="secondary" size="sm">
              Newest
            </ButtonLink>
          )}
          {'next' in page && page.next && (
            <ButtonLink href={linkTo(page.next)} prefetch={false} variant="secondary" size="sm">
              Older
              <ChevronRight />
            </ButtonLink>
          )}
        </nav>
      </Section>
    </>
  );
}

function Nothing({ page, search }: { page: TopicPage; search: string }): ReactNode {
  if (page.next)
    return (
      <EmptyState icon={SearchX} title="None so far">
        A large topic is searched a stretch at a time. Go on with Older.
      </EmptyState>
    );
  return search ? (
    <EmptyState icon={SearchX} title="No match">
      No event from here back to the topic’s start has “{search}” in it.
    </EmptyState>
  ) : (
    <EmptyState icon={Radio} title="No events">
      None has come yet, or all are past the topic’s retention.
    </EmptyState>
  );
}
