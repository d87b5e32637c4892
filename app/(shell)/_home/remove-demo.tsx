'use client';

import * as Dialog from '@radix-ui/react-alert-dialog';
import { type ReactNode, useActionState } from 'react';
import { removeDemo } from '@/app/(shell)/_home/actions';
import { Button } from '@/app/_ui/button';
import { Notice } from '@/app/_ui/notice';

export function RemoveDemo(): ReactNode {
  const [failure, remove, pending] = useActionState(removeDemo, undefined);

  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>
        <Button variant="ghost" size="sm">
          Remove the demo
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-30 bg-black/45" />
        <Dialog.Content className="bg-surface shadow-popover fixed inset-x-4 top-1/4 z-30 mx-auto grid max-w-md gap-3 rounded-2xl border p-6">
          <Dialog.Title className="text-base font-semibold">Remove the demo?</Dialog.Title>
          <Dialog.Description className="text-muted">
            This stops the simulator and deletes the demo’s definitions, datasets and topics for good. Their names all
            start with “demo-”.
          </Dialog.Description>
          {failure && <Notice tone="bad">{failure}</Notice>}
          <form action={remove} className="mt-2 flex justify-end gap-2">
            <Dialog.Cancel asChild>
              <Button variant="secondary" disabled={pending}>
                Keep it
              </Button>
            </Dialog.Cancel>
            <Button variant="danger" disabled={pending}>
              {pending ? 'Removing…' : 'Remove for good'}
            </Button>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
