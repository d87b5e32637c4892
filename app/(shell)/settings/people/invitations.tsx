'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { ConfirmDelete } from '@/app/(shell)/settings/_access/confirm';
import { SecretDialog } from '@/app/(shell)/settings/_access/secret-dialog';
import { AccessFields, startingAccess } from '@/app/(shell)/settings/people/access-fields';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import type { Invitation } from '@/lib/control/access/links';
import type { Access } from '@/lib/control/access/people';
import { limits } from '@/lib/limits';
import { DAY } from '@/lib/time/units';

export function InviteButton({ teams }: { teams: string[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus />
        Invite
      </Button>
      {isOpen && <InviteDialog start={startingAccess('viewer', teams)} teams={teams} onClose={() => setOpen(false)} />}
    </>
  );
}

export function InvitationActions({ invitation, teams }: { invitation: Invitation; teams: string[] }): ReactNode {
  const [open, setOpen] = useState<'renew' | 'withdraw'>();
  const close = (): void => setOpen(undefined);
  const { email } = invitation;
  return (
    <>
      <Button variant="ghost" size="sm" onClick={() => setOpen('renew')}>
        New link
      </Button>
      <Button variant="ghost" size="sm" onClick={() => setOpen('withdraw')}>
        Withdraw
      </Button>
      {open === 'renew' && <InviteDialog email={email} start={invitation} teams={teams} onClose={close} />}
      {open === 'withdraw' && (
        <ConfirmDelete
          title={`Withdraw the invitation of ${email}?`}
          submit="Withdraw"
          path={`/invitations/${encodeURIComponent(email)}`}
          onClose={close}
        >
          Its link stops working at once.
        </ConfirmDelete>
      )}
    </>
  );
}

interface InviteDialogProps {
  email?: string;
  start: Access;
  teams: string[];
  onClose(): void;
}

function InviteDialog({ email, start, teams, onClose }: InviteDialogProps): ReactNode {
  const [access, setAccess] = useState<Access>({ role: start.role, teams: start.teams });
  const [url, setUrl] = useState<string>();
  const calling = useCall<{ url: string }>();

  if (url) {
    return (
      <SecretDialog title="Send them this link" label="Invitation link" secret={url} onClose={onClose}>
        It works once, within {limits.invitationMs / DAY} days. Whoever opens it gets the account, so send it privately.
      </SecretDialog>
    );
  }
  return (
    <Dialog title="Invite someone" description="You get a link to pass on. No mail is sent." onClose={onClose}>
      <CallForm
        calling={calling}
        submit="Create link"
        onSubmit={(form) =>
          calling.call('POST', '/invitations', { email: form.get('email'), ...access }, (link) => setUrl(link.url))
        }
        onCancel={onClose}
      >
        <Field label="Email">
          <Input name="email" type="email" autoComplete="off" defaultValue={email} required />
        </Field>
        <AccessFields value={access} teams={teams} onChange={setAccess} />
      </CallForm>
    </Dialog>
  );
}
