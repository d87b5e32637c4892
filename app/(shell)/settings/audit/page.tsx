import { ScrollText } from 'lucide-react';
import { DateTime } from 'luxon';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AuditFilters } from '@/app/(shell)/settings/audit/filters';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { auditChoices, type AuditEntry, readAuditLog } from '@/lib/control/access/audit-log';
import { withParams } from '@/lib/dashboards/exploration';
import { host } from '@/lib/link';
import type { Json } from '@/lib/query/schema';

export const metadata: Metadata = { title: 'Audit log' };

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  await requireCaller('administer');
  const { timeZone: zone } = host();
  const search = await readSearch(searchParams);
  const given = (name: string): string | undefined => search.get(name) || undefined;
  const dayAt = (name: string, days: number): string | undefined =>
    DateTime.fromFormat(given(name) ?? '', 'yyyy-MM-dd', { zone })
      .plus({ days })
      .toISO() ?? undefined;

  const before = /^[1-9]\d{0,8}$/.exec(given('before') ?? '')?.[0];
  const { entries, next } = await readAuditLog({
    actor: given('actor'),
    action: given('action'),
    subject: given('subject'),
    from: dayAt('from', 0),
    // People who ask for the 1st to the 7th mean the 7th too.
    to: dayAt('to', 1),
    before,
  });
  const pageAt = (ids: string[]): string => `/settings/audit?${withParams(search, { before: ids })}`;

  return (
    <>
      <PageHeader title="Audit log" description={`Every change and sign-in, newest first. Times are in ${zone}.`} />
      <AuditFilters {...await auditChoices()} />
      <Card>
        {entries.length > 0 ? (
          <ol aria-label="Entries" className="divide-y">
            {entries.map((entry) => (
              <Entry key={entry.id} entry={entry} zone={zone} />
            ))}
          </ol>
        ) : (
          <EmptyState icon={ScrollText} title="No matching entries">
            Try other days, or fewer filters.
          </EmptyState>
        )}
      </Card>
      <div className="mt-4 flex justify-end gap-2">
        {before && (
          <ButtonLink href={pageAt([])} variant="secondary" size="sm">
            Newest
          </ButtonLink>
        )}
        {next && (
          <ButtonLink href={pageAt([String(next)])} variant="secondary" size="sm">
            Older
          </ButtonLink>
        )}
      </div>
    </>
  );
}

function Entry({
  entry: { at, actor, action, subject, detail },
  zone,
}: {
  entry: AuditEntry;
  zone: string;
}): ReactNode {
  return (
    <li className="grid gap-x-4 gap-y-0.5 px-5 py-2.5 text-[13px] wrap-anywhere lg:grid-cols-[9.5rem_13rem_minmax(0,1fr)] lg:items-baseline">
      <time dateTime={at.toISOString()} className="text-faint tabular-nums">
        {DateTime.fromJSDate(at, { zone }).setLocale('en').toFormat('d LLL yyyy, HH:mm:ss')}
      </time>
      <p className="text-muted">{actor}</p>
      <div>
        <p>
          <Badge tone={action.endsWith('.refuse') ? 'warn' : 'neutral'} className="mr-1">
            {action}
          </Badge>{' '}
          <span className="font-medium">{subject}</span>
        </p>
        <p className="text-faint mt-0.5 text-xs empty:hidden">{wordsFor(detail)}</p>
      </div>
    </li>
  );
}

function wordsFor(detail: Json): string {
  if (detail === null || typeof detail !== 'object') return String(detail ?? '');
  if (Array.isArray(detail)) return detail.map(wordsFor).join(', ') || 'none';
  return Object.entries(detail)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${wordsFor(value)}`)
    .join(' · ');
}
