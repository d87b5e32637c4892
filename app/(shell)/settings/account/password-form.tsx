'use client';

import { type ReactNode, useActionState } from 'react';
import { NewPasswordFields } from '@/app/(access)/new-password-fields';
import { changeOwnPassword } from '@/app/(shell)/settings/account/actions';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';

export function PasswordForm({ email }: { email: string }): ReactNode {
  const [outcome, change, pending] = useActionState(changeOwnPassword, undefined);
  return (
    <form action={change} className="grid max-w-sm gap-4">
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label="Current password">
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordFields label="New password" />
      {outcome && (
        <Notice tone={outcome.failure ? 'bad' : 'good'}>
          {outcome.failure ?? 'Your password is changed, and you are signed out everywhere else.'}
        </Notice>
      )}
      <Button disabled={pending} className="justify-self-start">
        Change password
      </Button>
    </form>
  );
}
