import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { pageOf } from '@/app/(shell)/_editor/links';
import { Row, Rows } from '@/app/(shell)/settings/_kinds/rows';
import { SettingEditor } from '@/app/(shell)/settings/_kinds/setting-editor';
import { iconOf } from '@/app/(shell)/settings/_kinds/type-icons';
import { blankOfType, type NewPageProps, TypeGallery, typesOf } from '@/app/(shell)/settings/_kinds/types';
import { requireCaller } from '@/app/_api/page';
import { Notice } from '@/app/_ui/notice';
import { PageHeader } from '@/app/_ui/page-header';
import { may } from '@/lib/control/access/rights';
import { listDefinitions } from '@/lib/control/catalogue';
import { dependentsOf } from '@/lib/definitions/references';

export const metadata: Metadata = { title: 'Connections' };

export default async function ConnectionsPage({ searchParams }: NewPageProps): Promise<ReactNode> {
  const caller = await requireCaller('edit');
  const isAdmin = may(caller, 'administer');
  const type = (await searchParams).new?.toString();
  if (type && isAdmin)
    return <SettingEditor caller={caller} kind="connection" subject={blankOfType('connection', type)} />;

  const all = (await listDefinitions()).map(({ definition }) => definition);
  const others = all.filter(({ kind }) => kind !== 'connection');
  const types = typesOf('connection');
  return (
    <>
      <PageHeader
        title="Connections"
        description="The ways to outside systems. Sources, apps and forecasts use them by name."
      />
      <Rows label="Connections">
        {all
          .filter((each) => each.kind === 'connection')
          .map((connection) => {
            const { name, type, description } = connection;
            const users = dependentsOf([connection], others).map((user) => user.name);
            return (
              <Row key={name} icon={iconOf(type)} name={name} href={isAdmin ? pageOf('connection', name) : undefined}>
                {[types.get(type)?.title, description, users.length > 0 ? `Used by ${users.join(', ')}` : 'Not used']
                  .filter(Boolean)
                  .join(' · ')}
              </Row>
            );
          })}
      </Rows>
      {isAdmin ? <TypeGallery kind="connection" /> : <Notice>Only an admin can make or change a connection.</Notice>}
    </>
  );
}
