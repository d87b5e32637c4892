import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { dashboardsOf } from '@/app/_api/wall';
import { showingOf } from '@/app/_feeds/showing';
import { NothingToShow, Wall } from '@/app/wall/_wall/wall';
import { wallLinkOf } from '@/lib/control/access/wall-links';

export const metadata: Metadata = { title: 'Wall', robots: { index: false } };

/** The link is the credential. The query string is never read. */
export default async function WallLinkPage({ params }: { params: Promise<{ link: string }> }): Promise<ReactNode> {
  const { link: secret } = await params;
  const link = await wallLinkOf(secret);
  if (!link) {
    return (
      <main className="flex min-h-dvh">
        <NothingToShow revoked />
      </main>
    );
  }

  const boards = (await dashboardsOf(link)).map(async ({ id, dashboard }) => ({
    start: await showingOf(dashboard),
    request: { link: secret, id },
  }));
  return <Wall boards={await Promise.all(boards)} seconds={link.seconds} />;
}
