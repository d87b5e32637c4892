import { type ReactNode, useTransition } from 'react';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import type { Editable } from '@/lib/control/editing';

export interface Conflict {
  detail: string;
  /** None if it has been deleted. */
  theirs?: Editable;
}

interface ConflictDialogProps {
  conflict: Conflict;
  onTakeTheirs(theirs: Editable): void;
  onReplace(theirs: Editable | undefined): void;
  onSaveCopy(): void;
  onClose(): void;
}

export function ConflictDialog({
  conflict: { detail, theirs },
  onTakeTheirs,
  onReplace,
  onSaveCopy,
  onClose,
}: ConflictDialogProps): ReactNode {
  return (
    <Dialog
      title="Someone else changed this dashboard"
      description={`${detail} Yours has not been saved.`}
      onClose={onClose}
    >
      <DialogActions>
        {theirs ? (
          <>
            <Button onClick={onSaveCopy} className="order-last">
              Save mine as a copy
            </Button>
            <Button variant="secondary" onClick={() => onTakeTheirs(theirs)}>
              Load theirs
            </Button>
            <Button variant="danger" onClick={() => onReplace(theirs)}>
              Replace theirs
            </Button>
          </>
        ) : (
          <Button onClick={() => onReplace(undefined)}>Save it as new</Button>
        )}
      </DialogActions>
    </Dialog>
  );
}

interface ConfirmProps {
  title: string;
  description: string;
  keep: string;
  confirm: string;
  onConfirm(): Promise<void> | void;
  onClose(): void;
}

export function Confirm({ keep, confirm, onConfirm, ...dialog }: ConfirmProps): ReactNode {
  const [pending, start] = useTransition();
  return (
    <Dialog {...dialog}>
      <DialogActions>
        <Button variant="secondary" onClick={dialog.onClose}>
          {keep}
        </Button>
        <Button variant="danger" disabled={pending} onClick={() => start(onConfirm)}>
          {confirm}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
