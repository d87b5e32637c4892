import { KeyRound } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { NewToken } from '@/app/(shell)/settings/tokens/new-token';
import { TokenTable } from '@/app/(shell)/settings/tokens/token-table';
import { requireCaller } from '@/app/_api/page';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { listTokens } from '@/lib/control/access/tokens';

export const metadata: Metadata = { title: 'API tokens' };

export default async function TokensPage(): Promise<ReactNode> {
  await requireCaller('administer');
  const tokens = await listTokens();

  return (
    <div className="max-w-4xl">
      <PageHeader
        title="API tokens"
        description="A token lets a script or the command line do all that you can. Make one for each use."
      />
      <NewToken />
      <Card className="mt-4 overflow-x-auto">
        {tokens.length > 0 ? (
          <TokenTable tokens={tokens} />
        ) : (
          <EmptyState icon={KeyRound} title="No tokens yet">
            Create one above to send events or run queries from outside the browser.
          </EmptyState>
        )}
      </Card>
    </div>
  );
}
