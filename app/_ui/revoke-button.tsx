'use client';

import { type ReactNode, useState, useTransition } from 'react';
import { Button } from '@/app/_ui/button';

/** Asks twice, because whatever holds the token or link stops working at once. */
export function RevokeButton({ revoke }: { revoke(): Promise<void> }): ReactNode {
  const [asked, setAsked] = useState(false);
  const [pending, start] = useTransition();

  return (
    <div className="flex justify-end gap-1.5">
      {asked && (
        <Button variant="danger" size="sm" disabled={pending} onClick={() => start(revoke)}>
          Revoke for good
        </Button>
      )}
      <Button variant="ghost" size="sm" disabled={pending} onClick={() => setAsked(!asked)}>
        {asked ? 'Keep' : 'Revoke'}
      </Button>
    </div>
  );
}
