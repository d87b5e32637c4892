import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CredentialsForm } from '@/app/(access)/credentials-form';
import { join } from '@/app/(access)/join/actions';
import { NewPasswordFields } from '@/app/(access)/new-password-fields';
import { Panel } from '@/app/(access)/panel';
import { ProviderButton } from '@/app/(access)/provider-button';
import { readSearch, type SearchParams } from '@/app/(shell)/dashboards/search-params';
import { ButtonLink } from '@/app/_ui/button';
import { openLink } from '@/lib/control/access/links';

export const metadata: Metadata = { title: 'Choose a password', robots: { index: false } };

/** Opening it uses nothing up, since chat and mail programs open links to preview them. */
export default async function JoinPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const secret = (await readSearch(searchParams)).get('token') ?? '';
  const link = await openLink({ secret });
  if (!link) {
    return (
      <Panel
        title="This link does not work"
        lead="It has been used, has expired, or was withdrawn. Ask an admin for a new one."
      >
        <ButtonLink href="/sign-in" variant="secondary">
          Sign in
        </ButtonLink>
      </Panel>
    );
  }

  const { email, role } = link;
  const form = (
    <CredentialsForm action={join} email={email} submit={role ? 'Create account' : 'Set password'}>
      <input type="hidden" name="token" value={secret} />
      <NewPasswordFields />
    </CredentialsForm>
  );
  return role ? (
    <Panel title="Join Streamgauge" lead={`You are invited as ${role === 'viewer' ? 'a' : 'an'} ${role}.`}>
      <ProviderButton next="/" />
      {form}
    </Panel>
  ) : (
    <Panel title="Choose a new password" lead="This also signs you out everywhere else.">
      {form}
    </Panel>
  );
}
