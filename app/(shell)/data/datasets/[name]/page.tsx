import { Database, SearchX } from 'lucide-react';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { BackLink } from '@/app/(shell)/_shell/back-link';
import { type DashboardPageProps, readSearch } from '@/app/(shell)/dashboards/search-params';
import { Facts, Section, Table } from '@/app/(shell)/data/parts';
import { SearchBar } from '@/app/(shell)/data/search-bar';
import { report } from '@/app/_api/errors';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { counted } from '@/lib/counted';
import { formatCell } from '@/lib/dashboards/format';
import { limits } from '@/lib/limits';
import { type DatasetInfo, host } from '@/lib/link';
import type { QueryRow } from '@/lib/query/schema';

export const metadata: Metadata = { title: 'Dataset' };

/** When it happened, then the user's fields, then our other ones. */
const rankOf = (name: string): number => (name === '_time' ? 0 : name[0] === '_' ? 2 : 1);

export default async function DatasetPage({ params, searchParams }: DashboardPageProps): Promise<ReactNode> {
  await requireCaller('inspect');
  const { name: dataset } = await params;
  const { where = '', page: wanted } = Object.fromEntries(await readSearch(searchParams));
  const { worker, timeZone } = host();
  const [{ datasets }, described] = await Promise.all([worker.storage(), worker.datasets()]);
  const stored = datasets.find(({ name }) => name === dataset) ?? notFound();
  const fields = (described.find(({ name }) => name === dataset)?.fields ?? []).toSorted(
    (a, b) => rankOf(a.name) - rankOf(b.name),
  );

  const page = Math.min(Math.max(parseInt(wanted) || 1, 1), limits.datasetPagesMax);
  const [first, query] = [(page - 1) * limits.recordsPerPage, { dataset, where: where.trim() || undefined }];
  const found = await Promise.all([
    worker.query({ ...query, orderBy: '_time DESC, _id', limit: first + limits.recordsPerPage }),
    worker.query({ ...query, measures: { count: 'COUNT(*)' } }),
  ]).then(
    ([result, { rows }]) => ({ ...result, rows: result.rows.slice(first), count: Number(rows[0].count) }),
    report,
  );
  const linkTo = (to: number): string => `?${new URLSearchParams({ ...(where && { where }), page: String(to) })}`;

  return (
    <>
      <BackLink href="/data" label="Data" />
      <PageHeader title={dataset} description={stored.description} badge={<Badge>Dataset</Badge>} />
      <Facts kind="dataset" stored={stored} />
      <Section title="Fields">
        <ul className="flex flex-wrap gap-1.5">
          {fields.map(({ name, types }) => (
            <li key={name} className="bg-surface rounded-lg border px-2 py-1 text-xs wrap-anywhere">
              <code>{name}</code> <span className="text-faint">{types.join(', ')}</span>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Records" about={`Latest first, with times in ${timeZone}.`}>
        <SearchBar
          name="where"
          label="Filter the records"
          placeholder="A condition, such as region = 'North' AND net > 100"
          action="Filter"
          value={where}
        />
        {'detail' in found ? (
          <Notice tone="bad">{found.detail}</Notice>
        ) : (
          <div className="grid grid-cols-1 gap-3">
            {found.warnings?.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
            <Records fields={fields} rows={found.rows} isFiltered={where !== ''} timeZone={timeZone} />
            <nav aria-label="Pages" className="flex items-center gap-2">
              <p className="text-muted mr-auto text-[13px] tabular-nums">
                {found.rows.length > 0 &&
                  `${first + 1}–${first + found.rows.length} of ${counted(found.count, 'record')}`}
                {found.truncated && page === limits.datasetPagesMax && '. For earlier ones, narrow the filter.'}
              </p>
              {page > 1 && (
                <ButtonLink href={linkTo(page - 1)} prefetch={false} variant="secondary" size="sm">
                  Later
                </ButtonLink>
              )}
              {found.truncated && page < limits.datasetPagesMax && (
                <ButtonLink href={linkTo(page + 1)} prefetch={false} variant="secondary" size="sm">
                  Earlier
                </ButtonLink>
              )}
            </nav>
          </div>
        )}
      </Section>
    </>
  );
}

interface RecordsProps {
  fields: DatasetInfo['fields'];
  rows: QueryRow[];
  isFiltered: boolean;
  timeZone: string;
}

function Records({ fields, rows, isFiltered, timeZone }: RecordsProps): ReactNode {
  if (rows.length === 0)
    return (
      <Card>
        <EmptyState icon={isFiltered ? SearchX : Database} title={isFiltered ? 'No match' : 'No records'}>
          {isFiltered ? 'No record meets this condition.' : 'They show here as soon as its app writes them.'}
        </EmptyState>
      </Card>
    );
  const alignOf = (types: string[]): string => (types.join() === 'number' ? 'text-right' : '');
  return (
    <Table label="Records" className="whitespace-nowrap">
      <thead>
        <tr>
          {fields.map(({ name, types }) => (
            <th key={name} className={alignOf(types)}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} className="hover:bg-sunken/60">
            {fields.map(({ name, types }) => {
              const text = formatCell(Object.hasOwn(row, name) ? row[name] : null, undefined, timeZone).slice(0, 1000);
              return (
                <td key={name} title={text} className={`max-w-80 truncate ${alignOf(types)}`}>
                  {text}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
