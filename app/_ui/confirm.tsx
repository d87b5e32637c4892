import type { ReactNode } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { Dialog } from '@/app/_ui/dialog';
import { type Act, useAttempt } from '@/app/_ui/use-attempt';

interface ConfirmProps {
  title: string;
  /** What will follow. */
  description: ReactNode;
  keep?: string;
  confirm: string;
  /** While what will follow is not yet known. */
  disabled?: boolean;
  /** The dialog stays, with the reason, if this fails. */
  onConfirm: Act;
  onClose(): void;
  children?: ReactNode;
}

/** Asks before something that cannot be undone. */
export function Confirm({
  keep = 'Keep it',
  confirm,
  disabled,
  onConfirm,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const attempt = useAttempt();
  return (
    <Dialog {...dialog}>
      <CallForm
        calling={attempt}
        cancel={keep}
        submit={confirm}
        danger
        disabled={disabled}
        onSubmit={() => attempt.run(onConfirm, dialog.onClose)}
        onCancel={dialog.onClose}
      >
        {children}
      </CallForm>
    </Dialog>
  );
}
