import { Database } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { KINDS, Section, StoredLink, Table, Users, Writers } from '@/app/(shell)/data/parts';
import { formatBytes, formatCount, type StoredKind } from '@/app/(shell)/data/words';
import { requireCaller } from '@/app/_api/page';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import type { Stored } from '@/lib/calls/storage';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Data' };

export default async function DataPage(): Promise<ReactNode> {
  await requireCaller('inspect');
  const { topics, datasets } = await host().worker.storage();

  return (
    <>
      <PageHeader title="Data" description="All that is stored, where it comes from and what reads it." />
      {topics.length + datasets.length === 0 && (
        <Card>
          <EmptyState icon={Database} title="No data yet" action={<ButtonLink href="/">Bring some in</ButtonLink>}>
            A topic shows here as soon as it gets an event, and a dataset as soon as an app names it.
          </EmptyState>
        </Card>
      )}
      <List kind="topic" all={topics} />
      <List kind="dataset" all={datasets} />
    </>
  );
}

function List({ kind, all }: { kind: StoredKind; all: Stored[] }): ReactNode {
  const { title, about, items } = KINDS[kind];
  if (all.length === 0) return null;
  return (
    <Section title={title} about={about}>
      <Table label={title} className="min-w-180 table-fixed">
        <thead>
          <tr>
            <th>Name</th>
            <th className="w-32 text-right">{items}</th>
            <th className="w-36 pr-12! text-right">On disk</th>
            <th>Written by</th>
            <th>Read by</th>
          </tr>
        </thead>
        <tbody>
          {all.map((stored) => (
            <tr key={stored.name} className="hover:bg-sunken/60">
              <th scope="row">
                <StoredLink kind={kind} name={stored.name} />
              </th>
              <td className="text-right">{formatCount(stored.count)}</td>
              <td className="text-muted pr-12! text-right">{formatBytes(stored.bytes)}</td>
              <td>
                <Writers kind={kind} stored={stored} />
              </td>
              <td>
                <Users users={stored.readers} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
