import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AutoRefresh } from '@/app/(shell)/apps/auto-refresh';
import { Section } from '@/app/(shell)/data/parts';
import { Eraser } from '@/app/(shell)/settings/erase/eraser';
import { Report } from '@/app/(shell)/settings/erase/report';
import { requireCaller } from '@/app/_api/page';
import { PageHeader } from '@/app/_ui/page-header';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'Erase a person' };

export default async function ErasePage(): Promise<ReactNode> {
  await requireCaller('administer');
  const [erasures, datasets] = await Promise.all([host().worker.erasures(), host().worker.datasets()]);
  const fields = datasets
    .flatMap((dataset) => dataset.fields.map(({ name }) => name))
    .filter((name) => name[0] !== '_');

  return (
    <div>
      {erasures.some(({ state }) => state === 'running') && <AutoRefresh />}
      <PageHeader
        title="Erase a person"
        description="Take one person’s records out of every topic, app and dataset. You see what was found before anything is deleted."
      />
      <Eraser knownFields={[...new Set(fields)].sort()} />
      {erasures.length > 0 && (
        <Section title="Erasures" about="The values themselves are not kept.">
          <div className="grid gap-3">
            {erasures.map((erasure, index) => (
              <Report key={erasure.id} erasure={erasure} isOpen={index === 0} />
            ))}
          </div>
        </Section>
      )}
    </div>
  );
}
