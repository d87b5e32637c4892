import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CredentialsForm } from '@/app/(access)/credentials-form';
import { NewPasswordFields } from '@/app/(access)/new-password-fields';
import { Panel } from '@/app/(access)/panel';
import { setUp } from '@/app/(access)/setup/actions';
import { ButtonLink } from '@/app/_ui/button';
import { hasAdmin, isSetupToken } from '@/lib/control/access/setup';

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

  return (
    <Panel title="Welcome to Streamgauge" lead="Create the admin account. It is kept on this server and nowhere else.">
      <CredentialsForm action={setUp} submit="Create account">
        <input type="hidden" name="token" value={token} />
        <NewPasswordFields />
      </CredentialsForm>
    </Panel>
  );
}
