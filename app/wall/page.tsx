import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { requireCaller } from '@/app/_api/page';
import { showingOf } from '@/app/_feeds/showing';
import { Wall } from '@/app/wall/_wall/wall';
import { dashboardSeenBy } from '@/lib/control/access/sight';
import { limits } from '@/lib/limits';

export const metadata: Metadata = { title: 'Wall' };

/** One dashboard in wall mode, for someone who is signed in. */
export default async function WallPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const caller = await requireCaller('view');
  const name = (await readSearch(searchParams)).get('dashboard') ?? notFound();
  const definition = (await dashboardSeenBy(caller, name)) ?? notFound();
  const board = { start: await showingOf(definition), request: { name, search: '' } };
  return <Wall boards={[board]} seconds={limits.wallSecondsDefault} exit={`/dashboards/${name}`} />;
}
