import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { CredentialsForm } from '@/app/(access)/credentials-form';
import { Panel } from '@/app/(access)/panel';
import { signIn } from '@/app/(access)/sign-in/actions';
import { returnPath } from '@/app/(access)/sign-in/return-path';
import { currentCaller } from '@/app/_api/page';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { hasAdmin } from '@/lib/control/access/setup';

export const metadata: Metadata = { title: 'Sign in' };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const next = returnPath((await searchParams).next);
  if (await currentCaller()) redirect(next);

  if (!(await hasAdmin())) {
    return (
      <Panel
        title="One step to go"
        lead="Open the set-up link that Streamgauge printed in the terminal when it started. If you have lost it, start Streamgauge again for a new one."
      />
    );
  }

  return (
    <Panel title="Sign in" lead="Use your account on this installation.">
      <CredentialsForm action={signIn} submit="Sign in">
        <input type="hidden" name="next" value={next} />
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </CredentialsForm>
    </Panel>
  );
}
