import { FileUp } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { UndoButton } from '@/app/(shell)/settings/imports/undo-button';
import { requireCaller } from '@/app/_api/page';
import { Ago } from '@/app/_ui/ago';
import { Badge } from '@/app/_ui/badge';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { may } from '@/lib/control/access/rights';
import { listImports } from '@/lib/control/imports';
import { counted } from '@/lib/counted';
import { type Import, periodText } from '@/lib/imports/imports';
import { limits } from '@/lib/limits';

export const metadata: Metadata = { title: 'Imports' };

const STATUSES = {
  loading: (
    <Badge tone="warn" title="Under way, or broken off. Importing the file again finishes it.">
      Unfinished
    </Badge>
  ),
  done: undefined,
  replaced: <Badge>Replaced</Badge>,
  undone: <Badge>Undone</Badge>,
};

const number = (count: number): string => count.toLocaleString('en');

export default async function ImportsPage(): Promise<ReactNode> {
  const mayEdit = may(await requireCaller('inspect'), 'edit');
  const imports = await listImports();
  const start = mayEdit && (
    <ButtonLink href="/start">
      <FileUp />
      Import a file
    </ButtonLink>
  );

  return (
    <div>
      <PageHeader title="Imports" description="Files that were loaded here or with “streamgauge import”.">
        {imports.length > 0 && start}
      </PageHeader>
      <Card>
        {imports.length > 0 ? (
          <ul className="divide-y">
            {imports.map((each, index) => (
              <ImportRow
                key={each.id}
                {...each}
                mayEdit={mayEdit}
                mayHaveReplaced={imports
                  .slice(index + 1)
                  .some((earlier) => earlier.topic === each.topic && earlier.replaced > 0)}
              />
            ))}
          </ul>
        ) : (
          <EmptyState icon={FileUp} title="No imports yet" action={start}>
            Each file is listed here once it is loaded, and can be taken out again.
          </EmptyState>
        )}
      </Card>
      {imports.length === limits.importsListedMax && (
        <p className="text-faint mt-3 text-xs">The latest {imports.length} are listed.</p>
      )}
      {imports.some(({ status }) => status === 'loading') && <AutoRefresh />}
    </div>
  );
}

function ImportRow({
  id,
  name,
  topic,
  status,
  events,
  fileEvents,
  replaced,
  period,
  timeZone,
  author,
  createdAt,
  mayEdit,
  mayHaveReplaced,
}: Import & { mayEdit: boolean; mayHaveReplaced: boolean }): ReactNode {
  const isHeld = status === 'done' || status === 'loading';
  const facts = [
    (events < fileEvents ? `${number(events)} new of ` : '') + counted(fileEvents, 'event'),
    isHeld && replaced > 0 && `${number(replaced)} since replaced`,
    period && periodText(period, timeZone),
  ];
  return (
    <li
      aria-label={name}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-6 gap-y-1 px-5 py-3 lg:grid-cols-[minmax(0,1fr)_12rem_10.5rem]"
    >
      <div className="max-lg:col-span-2">
        <p className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
          <span className={isHeld ? 'font-medium' : 'text-muted line-through'}>{name}</span>
          <span className="text-faint">to</span>
          <span>{topic}</span>
          {STATUSES[status]}
        </p>
        <p className="text-muted mt-0.5 text-[13px]">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <p className="text-muted text-[13px] lg:text-right">
        <Ago time={new Date(createdAt)} />
        <span className="text-faint block truncate">{author}</span>
      </p>
      {isHeld && mayEdit && (
        <div className="flex justify-end gap-1.5">
          <ButtonLink href={`/start?to=${topic}`} title={`Add another file to ${topic}`} variant="ghost" size="sm">
            Add a file
          </ButtonLink>
          <UndoButton id={id} name={name} mayHaveReplaced={mayHaveReplaced} />
        </div>
      )}
    </li>
  );
}
