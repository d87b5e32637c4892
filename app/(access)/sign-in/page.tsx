import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { CredentialsForm } from '@/app/(access)/credentials-form';
import { Panel } from '@/app/(access)/panel';
import { ProviderButton } from '@/app/(access)/provider-button';
import { signIn } from '@/app/(access)/sign-in/actions';
import { returnPath } from '@/app/(access)/sign-in/return-path';
import { currentCaller } from '@/app/_api/page';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { hasAdmin } from '@/lib/control/access/setup';

export const metadata: Metadata = { title: 'Sign in' };

const NOT_ADMITTED =
  'Your provider knows you, but you have no access here. Ask an admin for an invitation. Their audit log has the reason.';
const UNFINISHED = 'Single sign-on did not finish. Try again. If this goes on, the server’s log has the cause.';

/** By better-auth's code. Nothing from the URL is shown, or a link could make this page say anything. */
const FAILURES = new Map([
  ['signup_disabled', NOT_ADMITTED],
  ['account_not_linked', NOT_ADMITTED],
  ['email_not_found', NOT_ADMITTED],
  ['access_denied', 'Your provider did not let you through.'],
  ['unreachable', 'The sign-in provider cannot be reached. Try again in a moment, or use a password.'],
]);

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown; error?: unknown }>;
}): Promise<ReactNode> {
  const { next: asked, error } = await searchParams;
  const next = returnPath(asked);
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
      {typeof error === 'string' && <Notice tone="bad">{FAILURES.get(error) ?? UNFINISHED}</Notice>}
      <ProviderButton next={next} />
      <CredentialsForm action={signIn} submit="Sign in">
        <input type="hidden" name="next" value={next} />
        <Field label="Password">
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
      </CredentialsForm>
      <p className="text-faint -mt-2 text-center text-xs">Lost your password? An admin can make you a reset link.</p>
    </Panel>
  );
}
