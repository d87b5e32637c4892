'use client';

import { ChevronDown, Ellipsis, KeyRound, UserRoundX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { ConfirmDelete } from '@/app/(shell)/settings/_access/confirm';
import { ROLE_WORDS } from '@/app/(shell)/settings/_access/roles';
import { SecretDialog } from '@/app/(shell)/settings/_access/secret-dialog';
import { AccessFields } from '@/app/(shell)/settings/people/access-fields';
import { useCall } from '@/app/_api/use-call';
import { Button, IconButton } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Menu, MenuItem } from '@/app/_ui/menu';
import type { Access, Person } from '@/lib/control/access/people';
import { limits } from '@/lib/limits';
import { HOUR } from '@/lib/time/units';

interface PersonActionsProps {
  person: Person;
  teams: string[];
  /** Their address is at a domain that may join uninvited. */
  mayReturn: boolean;
}

const pathOf = ({ email }: Person): string => `/people/${encodeURIComponent(email)}`;

export function PersonActions({ person, teams, mayReturn }: PersonActionsProps): ReactNode {
  const [open, setOpen] = useState<'access' | 'reset' | 'remove'>();
  const close = (): void => setOpen(undefined);
  const { email, role, tokens } = person;
  return (
    <>
      <Button variant="secondary" size="sm" title="Change role and teams" onClick={() => setOpen('access')}>
        <span className="w-11 text-left">{ROLE_WORDS[role].label}</span>
        <ChevronDown className="text-faint" />
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${email}`} />}>
        <MenuItem icon={KeyRound} onSelect={() => setOpen('reset')}>
          Reset password
        </MenuItem>
        <MenuItem icon={UserRoundX} onSelect={() => setOpen('remove')}>
          Remove
        </MenuItem>
      </Menu>
      {open === 'access' && <AccessDialog person={person} teams={teams} onClose={close} />}
      {open === 'reset' && <ResetDialog person={person} onClose={close} />}
      {open === 'remove' && (
        <ConfirmDelete title={`Remove ${email}?`} submit="Remove" path={pathOf(person)} onClose={close}>
          They are signed out at once, and what they built stays.
          {tokens > 0 && ` Their ${tokens === 1 ? 'API token stops' : `${tokens} API tokens stop`} working.`}
          {mayReturn && ' Their domain may join by single sign-on, so remove them at your provider too.'}
        </ConfirmDelete>
      )}
    </>
  );
}

function AccessDialog({ person, teams, onClose }: { person: Person; teams: string[]; onClose(): void }): ReactNode {
  const [access, setAccess] = useState<Access>({ role: person.role, teams: person.teams });
  const calling = useCall();
  return (
    <Dialog title={person.email} description="Their API tokens never do more than they can." onClose={onClose}>
      <CallForm
        calling={calling}
        submit="Save"
        onSubmit={() => calling.call('PATCH', pathOf(person), access, onClose)}
        onCancel={onClose}
      >
        <AccessFields value={access} teams={teams} onChange={setAccess} />
      </CallForm>
    </Dialog>
  );
}

function ResetDialog({ person, onClose }: { person: Person; onClose(): void }): ReactNode {
  const [url, setUrl] = useState<string>();
  const calling = useCall<{ url: string }>();
  if (url) {
    return (
      <SecretDialog title="Send them this link" label="Reset link" secret={url} onClose={onClose}>
        It works once, within {limits.resetLinkMs / HOUR} hours. Whoever opens it gets the account, so send it
        privately.
      </SecretDialog>
    );
  }
  return (
    <Dialog
      title={`Reset the password of ${person.email}?`}
      description="You get a link with which they choose a new one. Nothing changes until they use it."
      onClose={onClose}
    >
      <CallForm
        calling={calling}
        submit="Create link"
        onSubmit={() => calling.call('POST', `${pathOf(person)}/reset-link`, undefined, (link) => setUrl(link.url))}
        onCancel={onClose}
      />
    </Dialog>
  );
}
