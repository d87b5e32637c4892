import type { ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { DialogActions } from '@/app/_ui/dialog';
import { Notice } from '@/app/_ui/notice';
import type { Attempt } from '@/app/_ui/use-attempt';

interface CallFormProps {
  calling: Omit<Attempt, 'run'>;
  submit: string;
  cancel?: string;
  danger?: boolean;
  disabled?: boolean;
  onSubmit(form: FormData): void;
  onCancel?(): void;
  children?: ReactNode;
}

/** Not a form action, after which React would empty the fields even if the call failed. */
export function CallForm({
  calling,
  submit,
  cancel = 'Cancel',
  danger,
  disabled,
  onSubmit,
  onCancel,
  children,
}: CallFormProps): ReactNode {
  return (
    <form
      // Until the page's script has loaded, a browser would put the fields in the URL.
      method="post"
      className="grid grid-cols-1 gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
      {calling.failure && <Notice tone="bad">{calling.failure}</Notice>}
      <DialogActions>
        {onCancel && (
          <Button type="button" variant="secondary" onClick={onCancel}>
            {cancel}
          </Button>
        )}
        <Button variant={danger ? 'danger' : 'primary'} disabled={disabled || calling.pending}>
          {submit}
        </Button>
      </DialogActions>
    </form>
  );
}
