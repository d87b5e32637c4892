import { type ReactNode, useState } from 'react';
import { removeSecret, saveSecret } from '@/app/(shell)/settings/secrets/actions';
import { Button } from '@/app/_ui/button';
import { CallForm } from '@/app/_ui/call-form';
import { Confirm } from '@/app/_ui/confirm';
import { Dialog, DialogActions } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input, TextArea } from '@/app/_ui/input';
import { useAttempt } from '@/app/_ui/use-attempt';
import { limits } from '@/lib/limits';

export function StoreDialog(props: { name?: string; taken: string[]; onClose(): void }): ReactNode {
  const { name: given, taken, onClose } = props;
  const [name, setName] = useState(given ?? '');
  const [value, setValue] = useState('');
  const attempt = useAttempt();
  const verb = taken.includes(name) ? 'Replace' : 'Store';
  return (
    <Dialog
      title={given ? `${verb} ${given}` : 'Add a secret'}
      description="Connections use it from their next sign-in, with no restart."
      onClose={onClose}
    >
      <CallForm
        calling={attempt}
        submit={verb}
        onSubmit={() => attempt.run(() => saveSecret(name, value), onClose)}
        onCancel={onClose}
      >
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
      </CallForm>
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
  if (usedBy.length === 0)
    return (
      <Confirm
        title={`Delete ${name}?`}
        description="It cannot be brought back."
        confirm="Delete"
        onConfirm={() => removeSecret(name)}
        onClose={onClose}
      />
    );
  return (
    <Dialog
      title={`${name} is in use`}
      description={`To delete it, first change these connections: ${usedBy.join(', ')}.`}
      onClose={onClose}
    >
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          Keep it
        </Button>
      </DialogActions>
    </Dialog>
  );
}
