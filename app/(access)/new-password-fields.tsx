import type { ReactNode } from 'react';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { limits } from '@/lib/limits';

export function NewPasswordFields({ label = 'Password' }: { label?: string }): ReactNode {
  const { passwordLengthMin: min } = limits;
  return (
    <>
      <Field label={label} hint={`At least ${min} characters.`}>
        <Input name="password" type="password" autoComplete="new-password" minLength={min} required />
      </Field>
      <Field label={`${label} again`}>
        <Input name="repeated" type="password" autoComplete="new-password" required />
      </Field>
    </>
  );
}
