import type { ReactNode } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { useCall } from '@/app/_api/use-call';
import { Dialog } from '@/app/_ui/dialog';

interface ConfirmDeleteProps {
  title: string;
  /** What will follow. */
  children: ReactNode;
  submit: string;
  path: string;
  onClose(): void;
}

export function ConfirmDelete({ title, children, submit, path, onClose }: ConfirmDeleteProps): ReactNode {
  const calling = useCall();
  return (
    <Dialog title={title} description={children} onClose={onClose}>
      <CallForm
        calling={calling}
        submit={submit}
        danger
        onSubmit={() => calling.call('DELETE', path, undefined, onClose)}
        onCancel={onClose}
      />
    </Dialog>
  );
}
