import { KeyRound } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Row, Rows } from '@/app/(shell)/settings/_access/row';
import { hasPassed, when } from '@/app/(shell)/settings/_access/when';
import { NewToken } from '@/app/(shell)/settings/tokens/new-token';
import { RevokeToken } from '@/app/(shell)/settings/tokens/revoke-token';
import { workerFor } from '@/app/_api/figures';
import { requireCaller } from '@/app/_api/page';
import { Badge } from '@/app/_ui/badge';
import { Card } from '@/app/_ui/card';
import { EmptyState } from '@/app/_ui/empty-state';
import { PageHeader } from '@/app/_ui/page-header';
import { may, rightsOf } from '@/lib/control/access/rights';
import { listTokens, type TokenInfo } from '@/lib/control/access/tokens';

export const metadata: Metadata = { title: 'API tokens' };

export default async function TokensPage(): Promise<ReactNode> {
  const caller = await requireCaller('account');
  const tokens = await listTokens(caller);
  const worker = workerFor(caller);
  // A leaked token must be revocable while the worker is down.
  const datasets = worker.isReady() && may(caller, 'view') ? await worker.datasets().catch(() => []) : [];
  const everyones = may(caller, 'administer') ? ' As an admin, you see everyone’s.' : '';

  return (
    <div>
      <PageHeader
        title="API tokens"
        description={`For scripts and the command line. Make one for each use.${everyones}`}
      >
        <NewToken rights={rightsOf(caller)} datasets={datasets.map(({ name }) => name)} />
      </PageHeader>
      {tokens.length > 0 ? (
        <Rows label="Tokens">
          {tokens.map((token) => (
            <Row
              key={token.id}
              title={token.name}
              badges={
                <>
                  <span className="text-faint font-mono text-xs">…{token.ending}</span>
                  {hasPassed(token.expiresAt) && <Badge tone="warn">Expired</Badge>}
                </>
              }
              actions={<RevokeToken id={token.id} name={token.name} />}
            >
              <p>May {scopeOf(token)}</p>
              <p className="text-faint">
                {[
                  token.owner !== caller.name && (token.owner ?? 'STREAMGAUGE_ADMIN_TOKEN'),
                  `Made ${when(token.createdAt)}`,
                  token.lastUsedAt ? `Used ${when(token.lastUsedAt)}` : 'Never used',
                  !hasPassed(token.expiresAt) &&
                    (token.expiresAt ? `Expires ${when(token.expiresAt)}` : 'Does not expire'),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </p>
            </Row>
          ))}
        </Rows>
      ) : (
        <Card>
          <EmptyState icon={KeyRound} title="No tokens yet">
            A token lets a script do some of what you can, and never more.
          </EmptyState>
        </Card>
      )}
    </div>
  );
}

function scopeOf({ rights, topics, datasets }: TokenInfo): string {
  const phrases = rights.map((right) => {
    if (right === 'send' && topics) return `send only to ${topics.join(', ')}`;
    return right === 'view' && datasets ? `view only ${datasets.join(', ')}` : right;
  });
  return new Intl.ListFormat('en-GB').format(phrases);
}
