import { type FormEvent, type ReactNode, useState, useTransition } from 'react';
import { removeSecret, saveSecret } from '@/app/(shell)/settings/secrets/actions';
import { Button } from '@/app/_ui/button';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input, TextArea } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { limits } from '@/lib/limits';

interface ActionFormProps {
  /** Gives what went wrong, if anything. With none, there is nothing to confirm. */
  act?(): Promise<string | undefined>;
  label: string;
  variant?: 'danger';
  onClose(): void;
  children?: ReactNode;
}

function ActionForm({ act, label, variant, onClose, children }: ActionFormProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  const [pending, start] = useTransition();
  function submit(event: FormEvent): void {
    event.preventDefault();
    start(async () => {
      const failed = await act?.();
      if (failed) setFailure(failed);
      else onClose();
    });
  }
  return (
    <form onSubmit={submit} className="grid grid-cols-1 gap-4">
      {children}
      {failure && <Notice tone="bad">{failure}</Notice>}
      <DialogActions>
        <Button type="button" variant="secondary" onClick={onClose}>
          {act ? 'Cancel' : 'Keep it'}
        </Button>
        {act && (
          <Button variant={variant} disabled={pending}>
            {label}
          </Button>
        )}
      </DialogActions>
    </form>
  );
}

export function StoreDialog(props: { name?: string; taken: string[]; onClose(): void }): ReactNode {
  const { name: given, taken, onClose } = props;
  const [name, setName] = useState(given ?? '');
  const [value, setValue] = useState('');
  const verb = taken.includes(name) ? 'Replace' : 'Store';
  return (
    <Dialog
      title={given ? `${verb} ${given}` : 'Add a secret'}
      description="Connections use it from their next sign-in, with no restart."
      onClose={onClose}
    >
      <ActionForm act={() => saveSecret(name, value)} label={verb} onClose={onClose}>
        {!given && (
          <Field label="Name" hint={taken.includes(name) && 'There is one of this name, which this will replace.'}>
            <Input
              value={name}
              onChange={(event) => setName(event.target.value)}
              placeholder="weather-key"
              autoComplete="off"
              maxLength={limits.nameLengthMax}
              required
            />
          </Field>
        )}
        <Field label="Value" hint="It may have several lines, as a certificate or a key file does.">
          {/* A password box would drop line breaks. A spelling checker may send text to its maker. */}
          <TextArea
            value={value}
            onChange={(event) => setValue(event.target.value)}
            className="max-h-40 [-webkit-text-security:disc]"
            autoComplete="off"
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            required
          />
        </Field>
      </ActionForm>
    </Dialog>
  );
}

export function DeleteDialog({
  name,
  usedBy,
  onClose,
}: {
  name: string;
  usedBy: string[];
  onClose(): void;
}): ReactNode {
  const isUsed = usedBy.length > 0;
  return (
    <Dialog
      title={isUsed ? `${name} is in use` : `Delete ${name}?`}
      description={
        isUsed ? `To delete it, first change these connections: ${usedBy.join(', ')}.` : 'It cannot be brought back.'
      }
      onClose={onClose}
    >
      <ActionForm
        act={isUsed ? undefined : () => removeSecret(name)}
        label="Delete"
        variant="danger"
        onClose={onClose}
      />
    </Dialog>
  );
}
