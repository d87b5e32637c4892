import { HardDrive } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { KINDS, Section, StoredLink, Table } from '@/app/(shell)/data/parts';
import { bytesOf, formatBytes, formatCount, type StoredKind } from '@/app/(shell)/data/words';
import { Retention } from '@/app/(shell)/settings/storage/retention';
import { requireCaller } from '@/app/_api/page';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import type { Stored } from '@/lib/calls/storage';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Storage' };

export default async function StoragePage(): Promise<ReactNode> {
  await requireCaller('edit');
  const { topics, datasets } = await host().worker.storage();
  // Another cluster's topics are its own to keep.
  const own = topics.filter(({ name }) => !name.includes('/'));
  const largest = Math.max(1, ...[...own, ...datasets].map(({ bytes }) => bytes ?? 0));

  return (
    <div>
      <PageHeader
        title="Storage"
        description="The space that each topic and dataset takes. All is kept until you say how long."
      />
      {own.length + datasets.length === 0 && (
        <Card>
          <EmptyState icon={HardDrive} title="Nothing is stored yet">
            Topics and datasets show here as soon as there are some.
          </EmptyState>
        </Card>
      )}
      <Space kind="topic" all={own} largest={largest} />
      <Space kind="dataset" all={datasets} largest={largest} />
    </div>
  );
}

function Space({ kind, all, largest }: { kind: StoredKind; all: Stored[]; largest: number }): ReactNode {
  const { title, items } = KINDS[kind];
  if (all.length === 0) return null;
  return (
    <Section title={title} about={`${formatBytes(bytesOf(all))} in all`}>
      <Table label={title} className="table-fixed">
        <thead>
          <tr>
            <th>Name</th>
            <th className="w-28 text-right max-sm:hidden">{items}</th>
            <th className="w-22 text-right sm:w-24">On disk</th>
            <td className="w-40 max-md:hidden" />
            <th className="w-30 sm:w-36">Kept</th>
          </tr>
        </thead>
        <tbody>
          {all
            .toSorted((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
            .map(({ name, count, bytes, retention }) => (
              <tr key={name}>
                <th scope="row">
                  <StoredLink kind={kind} name={name} />
                </th>
                <td className="text-muted text-right max-sm:hidden">{formatCount(count)}</td>
                <td className="text-right whitespace-nowrap">{formatBytes(bytes)}</td>
                <td className="max-md:hidden">
                  <div className="bg-sunken h-1.5 rounded-full">
                    <div
                      className="bg-accent h-full rounded-full"
                      style={{ width: `${(100 * (bytes ?? 0)) / largest}%` }}
                    />
                  </div>
                </td>
                <td>
                  <Retention kind={kind} name={name} retention={retention} />
                </td>
              </tr>
            ))}
        </tbody>
      </Table>
    </Section>
  );
}
