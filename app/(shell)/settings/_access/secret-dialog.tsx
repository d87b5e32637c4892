import type { ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { ShownOnce } from '@/app/_ui/shown-once';

interface SecretDialogProps {
  title: string;
  label: string;
  secret: string;
  /** What to do with it. */
  children: ReactNode;
  onClose(): void;
}

export function SecretDialog({ title, label, secret, children, onClose }: SecretDialogProps): ReactNode {
  return (
    <Dialog title={title} description={children} onClose={onClose}>
      <ShownOnce label={label} secret={secret} />
      <DialogActions>
        <Button onClick={onClose}>Done</Button>
      </DialogActions>
    </Dialog>
  );
}
