import type { ReactNode } from 'react';
import { revokeToken } from '@/app/_api/actions';
import { Ago } from '@/app/_ui/ago';
import { RevokeButton } from '@/app/_ui/revoke-button';
import type { TokenInfo } from '@/lib/control/access/tokens';

export function TokenTable({ tokens }: { tokens: TokenInfo[] }): ReactNode {
  return (
    <table className="w-full text-left whitespace-nowrap [&_:is(th,td)]:px-5 [&_:is(th,td)]:py-2.5">
      <thead className="text-faint text-xs [&_th]:font-medium">
        <tr>
          <th>Name</th>
          <th>Token</th>
          <th>Created</th>
          <th>Last used</th>
          <th aria-label="Actions" className="w-56" />
        </tr>
      </thead>
      <tbody className="text-muted">
        {tokens.map(({ id, name, ending, createdAt, lastUsedAt }) => (
          <tr key={id} className="border-t">
            <td className="text-ink max-w-64 truncate font-medium">{name}</td>
            <td className="font-mono text-[13px]">…{ending}</td>
            <td>
              <Ago time={createdAt} />
            </td>
            <td>{lastUsedAt ? <Ago time={lastUsedAt} /> : 'Never'}</td>
            <td>
              <RevokeButton revoke={revokeToken.bind(null, id)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
