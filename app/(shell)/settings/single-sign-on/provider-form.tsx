'use client';

import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { namesOf } from '@/app/(shell)/settings/_access/choices';
import { ConfirmDelete } from '@/app/(shell)/settings/_access/confirm';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import type { ProviderInfo } from '@/lib/control/access/provider';

export function ProviderForm({ provider }: { provider?: ProviderInfo }): ReactNode {
  const [isSaved, setSaved] = useState(false);
  const [isRemoving, setRemoving] = useState(false);
  const calling = useCall();

  function save(form: FormData): void {
    const given = (name: string): unknown => form.get(name) || undefined;
    const request = {
      ...Object.fromEntries(['issuer', 'clientId', 'clientSecret', 'name'].map((name) => [name, given(name)])),
      domains: namesOf(form.get('domains')),
      trustEmails: form.has('trustEmails'),
    };
    setSaved(false);
    calling.call('PUT', '/single-sign-on', request, () => setSaved(true));
  }

  if (provider?.setBy === 'variables') {
    return (
      <Card className="grid gap-4 p-5">
        <Notice>The server’s STREAMGAUGE_OIDC_ variables set this, so it cannot be changed here.</Notice>
        <ProviderFields provider={provider} />
      </Card>
    );
  }
  return (
    <Card className="relative p-5">
      <CallForm calling={calling} submit="Test and save" onSubmit={save}>
        <ProviderFields provider={provider} />
        {isSaved && provider && (
          <Notice tone="good">The provider answers, and is on the sign-in page. Try it in a private window.</Notice>
        )}
      </CallForm>
      {provider && (
        <Button variant="ghost" className="absolute bottom-5 left-3" onClick={() => setRemoving(true)}>
          Turn off
        </Button>
      )}
      {isRemoving && (
        <ConfirmDelete
          title="Turn off single sign-on?"
          submit="Turn off"
          path="/single-sign-on"
          onClose={() => setRemoving(false)}
        >
          People stay signed in. Those with no password, perhaps you too, will need a reset link to sign in again.
        </ConfirmDelete>
      )}
    </Card>
  );
}

function ProviderFields({ provider }: { provider?: ProviderInfo }): ReactNode {
  return (
    <fieldset disabled={provider?.setBy === 'variables'} className="grid min-w-0 items-start gap-4 sm:grid-cols-2">
      <Field label="Issuer">
        <Input
          name="issuer"
          type="url"
          placeholder="https://accounts.google.com"
          defaultValue={provider?.issuer}
          required
        />
      </Field>
      <Field label="Name on the button">
        <Input name="name" placeholder="Google" autoComplete="off" defaultValue={provider?.name} />
      </Field>
      <Field label="Client ID">
        <Input name="clientId" autoComplete="off" defaultValue={provider?.clientId} required />
      </Field>
      <Field label="Client secret">
        <Input
          name="clientSecret"
          type="password"
          autoComplete="new-password"
          placeholder={provider?.hasSecret ? 'Stored, and never shown' : undefined}
        />
      </Field>
      <div className="col-span-full grid gap-4 border-t pt-4">
        <Field
          label="Domains that may join uninvited"
          hint="Empty means that only people with an account or an invitation get in. Others join as viewers, and see nothing until they are in a team, if you have any teams."
        >
          <Input
            name="domains"
            placeholder="example.com"
            autoComplete="off"
            defaultValue={provider?.domains.join(', ')}
          />
        </Field>
        <label className="flex items-baseline gap-2.5 text-[13px]">
          <input
            type="checkbox"
            name="trustEmails"
            defaultChecked={provider?.trustEmails}
            className="accent-accent translate-y-0.5"
          />
          <span>
            <span className="block font-medium">
              Trust an address if the provider does not say whether it is verified
            </span>
            <span className="text-faint text-xs">
              Only if nobody can choose their own address there. Whoever has an address gets its account here.
            </span>
          </span>
        </label>
      </div>
    </fieldset>
  );
}
