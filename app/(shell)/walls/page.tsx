import { Tv } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { revokeLink } from '@/app/(shell)/walls/actions';
import { NewLink } from '@/app/(shell)/walls/new-link';
import { requireCaller } from '@/app/_api/page';
import { Ago } from '@/app/_ui/ago';
import { ButtonLink } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { RevokeButton } from '@/app/_ui/revoke-button';
import { listWallLinks } from '@/lib/control/access/wall-links';
import { listDefinitions } from '@/lib/control/catalogue';

export const metadata: Metadata = { title: 'Walls' };

export default async function WallsPage(): Promise<ReactNode> {
  await requireCaller('administer');
  const links = await listWallLinks();
  const dashboards = (await listDefinitions('dashboard')).map(({ id, definition: { name, title = name } }) => ({
    id,
    name,
    title,
  }));
  const titlesOf = (ids: string[]): string[] =>
    ids.flatMap((id) => dashboards.find((each) => each.id === id)?.title ?? []);

  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader
        title="Walls"
        description="A link shows dashboards full screen and in turn, with no sign-in. It opens those and nothing else."
      />
      <div className="grid grid-cols-1 gap-4">
        {dashboards.length > 0 ? (
          <NewLink dashboards={dashboards} />
        ) : (
          <Card>
            <EmptyState
              icon={Tv}
              title="No dashboards to show yet"
              action={<ButtonLink href="/dashboards">Make one</ButtonLink>}
            >
              A wall shows one or more dashboards.
            </EmptyState>
          </Card>
        )}
        {links.length > 0 && (
          <Card>
            <ul aria-label="Wall links" className="divide-y">
              {links.map(({ id, name, dashboards: ids, author, createdAt }) => (
                <li key={id} className="flex items-center justify-between gap-4 px-5 py-3">
                  <div className="min-w-0">
                    <p className="truncate font-medium">{name}</p>
                    <p className="text-muted text-[13px] wrap-anywhere">
                      {titlesOf(ids).join(', ') || 'Its dashboards have been deleted'} · {author} ·{' '}
                      <Ago time={createdAt} />
                    </p>
                  </div>
                  <RevokeButton revoke={revokeLink.bind(null, id)} />
                </li>
              ))}
            </ul>
          </Card>
        )}
      </div>
    </div>
  );
}
