import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useLeaveGuard } from '@/app/(shell)/_builder/use-guards';
import { Button } from '@/app/_ui/button';
import { Confirm } from '@/app/_ui/confirm';
import { Dialog, DialogActions } from '@/app/_ui/dialog';

export interface Conflict<Theirs> {
  detail: string;
  /** None if it has been deleted. */
  theirs?: Theirs;
}

interface ConflictDialogProps<Theirs> {
  kind: string;
  conflict: Conflict<Theirs>;
  onTakeTheirs(theirs: Theirs): void;
  onReplace(theirs: Theirs | undefined): void;
  /** Not for a kind whose copy would clash with the original. */
  onSaveCopy?(): void;
  /** Such as how the two differ. */
  children?: ReactNode;
  onClose(): void;
}

export function ConflictDialog<Theirs>({
  kind,
  children,
  conflict: { detail, theirs },
  onTakeTheirs,
  onReplace,
  onSaveCopy,
  onClose,
}: ConflictDialogProps<Theirs>): ReactNode {
  return (
    <Dialog
      wide={Boolean(children)}
      title={`Someone else changed this ${kind}`}
      description={`${detail} Yours has not been saved.`}
      onClose={onClose}
    >
      {children}
      <DialogActions>
        {theirs ? (
          <>
            {onSaveCopy && (
              <Button onClick={onSaveCopy} className="order-last">
                Save mine as a copy
              </Button>
            )}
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

/** Asks before unsaved changes are lost. */
export function LeaveGuard({ kind, isChanged }: { kind: string; isChanged: boolean }): ReactNode {
  const router = useRouter();
  const [leavingFor, setLeavingFor] = useState<string>();
  useLeaveGuard(isChanged, setLeavingFor);
  return (
    leavingFor && (
      <Confirm
        title="Leave without saving?"
        description={`Your changes to this ${kind} will be lost.`}
        keep="Keep editing"
        confirm="Discard changes"
        onConfirm={() => router.push(leavingFor)}
        onClose={() => setLeavingFor(undefined)}
      />
    )
  );
}
