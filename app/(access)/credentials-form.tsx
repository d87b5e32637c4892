'use client';

import { type ReactNode, useActionState } from 'react';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';

export interface Refusal {
  error: string;
  /** Handed back, because React empties a form once its action ends. */
  email: string;
}

interface CredentialsFormProps {
  action: (previous: Refusal | null, form: FormData) => Promise<Refusal>;
  submit: string;
  /** Given if the address is settled already. */
  email?: string;
  /** The fields that follow the email address. */
  children: ReactNode;
}

export function CredentialsForm({ action, submit, email, children }: CredentialsFormProps): ReactNode {
  const [refusal, send, pending] = useActionState(action, null);
  return (
    <form action={send} className="grid gap-4">
      <Field label="Email">
        <Input
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email ?? refusal?.email}
          readOnly={Boolean(email)}
          required
          autoFocus={!email}
          className="read-only:bg-sunken read-only:text-muted"
        />
      </Field>
      {children}
      {refusal && <Notice tone="bad">{refusal.error}</Notice>}
      <Button disabled={pending} className="mt-1">
        {submit}
      </Button>
    </form>
  );
}
