import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Builder } from '@/app/(shell)/_builder/builder';
import { builderKit, profileNamed } from '@/app/(shell)/_builder/start';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { DatasetChoice } from '@/app/(shell)/new-dashboard/dataset-choice';
import { requireCaller } from '@/app/_api/page';
import type { Written } from '@/lib/control/editing';
import { draftTiles, rangeFor } from '@/lib/dashboards/drafting/draft';
import { freeName, titleOfDataset } from '@/lib/dashboards/words';
import { host } from '@/lib/link';

export const metadata: Metadata = { title: 'New dashboard' };

/** First the choice of a dataset, then the builder. Nothing is stored until that saves. */
export default async function NewDashboardPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  await requireCaller('edit');
  const search = await readSearch(searchParams);
  const dataset = search.get('dataset');
  if (dataset === null) return <DatasetChoice datasets={await host().worker.datasets()} timeZone={host().timeZone} />;

  const [kit, profile] = await Promise.all([builderKit(), profileNamed(dataset)]);
  const title = titleOfDataset(dataset);
  const value = {
    kind: 'dashboard',
    name: freeName(title, kit.taken),
    title,
    dataset,
    range: rangeFor(profile),
    timeZone: profile.timeZone,
    tiles: search.has('blank') ? [] : draftTiles(profile),
  };
  // Through JSON, which drops the keys that have no value.
  return <Builder key={search.toString()} start={{ value: JSON.parse(JSON.stringify(value)) as Written }} {...kit} />;
}
