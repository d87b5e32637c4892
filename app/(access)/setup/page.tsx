import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CredentialsForm } from '@/app/(access)/credentials-form';
import { Panel } from '@/app/(access)/panel';
import { setUp } from '@/app/(access)/setup/actions';
import { ButtonLink } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { hasAdmin, isSetupToken } from '@/lib/control/access/setup';
import { limits } from '@/lib/limits';

export const metadata: Metadata = { title: 'Set up' };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const { token } = await searchParams;

  if (await hasAdmin()) {
    return (
      <Panel title="Streamgauge is already set up" lead="The set-up link works only once.">
        <ButtonLink href="/sign-in">Sign in</ButtonLink>
      </Panel>
    );
  }

  if (typeof token !== 'string' || !(await isSetupToken(token))) {
    return (
      <Panel
        title="This link does not work"
        lead="Each start of Streamgauge prints a new set-up link in the terminal. Open the latest one, whole."
      />
    );
  }

  const { passwordLengthMin: min } = limits;
  return (
    <Panel title="Welcome to Streamgauge" lead="Create the admin account. It is kept on this server and nowhere else.">
      <CredentialsForm action={setUp} submit="Create account">
        <input type="hidden" name="token" value={token} />
        <Field label="Password" hint={`At least ${min} characters.`}>
          <Input name="password" type="password" autoComplete="new-password" minLength={min} required />
        </Field>
        <Field label="Password again">
          <Input name="repeated" type="password" autoComplete="new-password" required />
        </Field>
      </CredentialsForm>
    </Panel>
  );
}
