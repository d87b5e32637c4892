'use client';

import { type ReactNode, useState } from 'react';
import { ConfirmDelete } from '@/app/(shell)/settings/_access/confirm';
import { Button } from '@/app/_ui/button';

export function RevokeToken({ id, name }: { id: string; name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" onClick={() => setOpen(true)}>
        Revoke
      </Button>
      {isOpen && (
        <ConfirmDelete title={`Revoke ${name}?`} submit="Revoke" path={`/tokens/${id}`} onClose={() => setOpen(false)}>
          Whatever holds this token stops working at once.
        </ConfirmDelete>
      )}
    </>
  );
}
