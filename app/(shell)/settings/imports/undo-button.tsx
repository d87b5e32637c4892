'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import { type Called, callApi } from '@/app/_api/call';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';
import type { Withdrawn } from '@/lib/calls/storage';
import { counted } from '@/lib/counted';

interface UndoButtonProps {
  id: string;
  name: string;
  /** An earlier import lost events to a later one, which may be this. */
  mayHaveReplaced: boolean;
}

/** Says first what would happen, and asks again where a rebuild would lose history. */
export function UndoButton({ id, name, mayHaveReplaced }: UndoButtonProps): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  const [outlook, setOutlook] = useState<Called<Withdrawn>>();
  const [pending, start] = useTransition();
  const { reply, problem } = outlook ?? {};
  const losesHistory = problem?.status === 409;

  async function open(): Promise<void> {
    setOpen(true);
    setOutlook(undefined);
    setOutlook(await callApi('DELETE', `/imports/${id}?dryRun=true`));
  }

  async function undo(): Promise<void> {
    const outcome = await callApi<Withdrawn>('DELETE', `/imports/${id}?discardHistory=${losesHistory}`);
    if (outcome.problem) return setOutlook(outcome);
    setOpen(false);
    router.refresh();
  }

  return (
    <>
      <Button variant="secondary" size="sm" onClick={() => void open()}>
        Undo
      </Button>
      {isOpen && (
        <Dialog
          title={`Undo the import of ${name}?`}
          description="You can import the file again afterwards."
          onClose={() => setOpen(false)}
        >
          {problem ? (
            <Notice tone={losesHistory ? 'warn' : 'bad'}>{problem.detail}</Notice>
          ) : (
            <Notice>
              {reply ? `This takes ${counted(reply.events, 'event')} out of the topic.` : 'Counting its events…'}
              {reply &&
                reply.apps.length > 0 &&
                ` The figures of ${reply.apps.join(', ')} are then worked out again without them.`}
            </Notice>
          )}
          {mayHaveReplaced && (
            <Notice tone="warn">
              Events that it replaced do not come back. To have them again, undo the earlier import too, and load its
              file anew.
            </Notice>
          )}
          <DialogActions>
            <Button variant="secondary" onClick={() => setOpen(false)}>
              Keep it
            </Button>
            <Button variant="danger" disabled={pending || !outlook} onClick={() => start(undo)}>
              {pending ? 'Undoing…' : losesHistory ? 'Undo, and lose that history' : 'Undo the import'}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
