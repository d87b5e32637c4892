import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { pageOf } from '@/app/(shell)/_editor/links';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { Row, Rows } from '@/app/(shell)/settings/_kinds/rows';
import { SettingEditor } from '@/app/(shell)/settings/_kinds/setting-editor';
import { iconOf } from '@/app/(shell)/settings/_kinds/type-icons';
import { blankOfType, type NewPageProps, TypeGallery } from '@/app/(shell)/settings/_kinds/types';
import { PauseButton } from '@/app/(shell)/_shell/pause-button';
import { pauseSource } from '@/app/(shell)/settings/_kinds/actions';
import { SourceBadge } from '@/app/(shell)/settings/sources/status';
import { requireCaller } from '@/app/_api/page';
import { Ago } from '@/app/_ui/ago';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Sources' };

export default async function SourcesPage({ searchParams }: NewPageProps): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  const chosen = (await searchParams).new?.toString();
  if (chosen)
    return <SettingEditor caller={caller} kind="source" subject={blankOfType('source', chosen)} featured="all" />;

  const { worker } = host();
  const [sources, slots] = await Promise.all([worker.sourceStatuses(), worker.leftSlots()]);
  return (
    <>
      <AutoRefresh />
      <PageHeader
        title="Sources"
        description="A source fills a topic from somewhere else, and goes on from where it was after a pause."
      />
      <div className="mb-4 grid gap-2 empty:hidden">
        {slots.map(({ slot, connection, error }) => (
          <Notice key={slot} tone="warn">
            The replication slot {slot} of a deleted source is still on “{connection}”, and holds that database’s log
            until it can be dropped. {error}
          </Notice>
        ))}
      </div>
      <Rows label="Sources">
        {sources.map(({ name, type, topic, state, error, sent, lastEvent, warnings }) => (
          <Row
            key={name}
            icon={iconOf(type)}
            name={name}
            href={pageOf('source', name)}
            badge={<SourceBadge state={state} />}
            action={<PauseButton name={name} isPaused={state === 'paused'} pause={pauseSource} />}
          >
            {sent.toLocaleString('en')} sent to {topic}
            {lastEvent && (
              <>
                {' · '}
                <Ago time={new Date(lastEvent)} />
              </>
            )}
            {(error ?? warnings.at(0)) && <p className={error ? 'text-bad' : 'text-warn'}>{error ?? warnings[0]}</p>}
          </Row>
        ))}
      </Rows>
      <TypeGallery kind="source" />
    </>
  );
}
