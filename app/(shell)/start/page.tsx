import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { whatIsKnown } from '@/app/(shell)/start/known';
import { Start } from '@/app/(shell)/start/start';
import { requireCaller } from '@/app/_api/page';

export const metadata: Metadata = { title: 'Start from data' };

export default async function StartPage({
  searchParams,
}: {
  searchParams: Promise<{ to?: string | string[] }>;
}): Promise<ReactNode> {
  await requireCaller('edit');
  const [known, { to }] = await Promise.all([whatIsKnown(), searchParams]);
  return <Start known={known} addTo={known.topics.find(({ name }) => name === to)?.name} />;
}
