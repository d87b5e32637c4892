'use client';

import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import type { ModelUse } from '@/lib/control/model-use';

export function ChangeCaps({ caps }: { caps: ModelUse }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const calling = useCall();
  const close = (): void => setOpen(false);
  const save = (form: FormData): void =>
    calling.call('PUT', '/ai', { calls: Number(form.get('calls')), tokens: Number(form.get('tokens')) }, close);
  return (
    <>
      <Button variant="secondary" onClick={() => setOpen(true)}>
        Daily caps
      </Button>
      {isOpen && (
        <Dialog
          title="Daily caps"
          description="For all models together. Past either, rules write the texts. With 0, no model is called."
          onClose={close}
        >
          <CallForm calling={calling} submit="Save" onSubmit={save} onCancel={close}>
            <Field label="Calls a day">
              <Input name="calls" type="number" min={0} required defaultValue={caps.calls} />
            </Field>
            <Field label="Tokens a day" hint="In and out together.">
              <Input name="tokens" type="number" min={0} required defaultValue={caps.tokens} />
            </Field>
          </CallForm>
        </Dialog>
      )}
    </>
  );
}
