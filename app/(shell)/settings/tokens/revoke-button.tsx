'use client';

import { type ReactNode, useState, useTransition } from 'react';
import { revokeToken } from '@/app/_api/actions';
import { Button } from '@/app/_ui/button';

/** Asks twice, because whatever holds the token stops working at once. */
export function RevokeButton({ id }: { id: string }): ReactNode {
  const [asked, setAsked] = useState(false);
  const [pending, start] = useTransition();

  return (
    <div className="flex justify-end gap-1.5">
      {asked && (
        <Button variant="danger" size="sm" disabled={pending} onClick={() => start(() => revokeToken(id))}>
          Revoke for good
        </Button>
      )}
      <Button variant="ghost" size="sm" disabled={pending} onClick={() => setAsked(!asked)}>
        {asked ? 'Keep' : 'Revoke'}
      </Button>
    </div>
  );
}
