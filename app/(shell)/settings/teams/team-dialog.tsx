'use client';

import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { Chips, choicesOf } from '@/app/(shell)/settings/_access/choices';
import { ConfirmDelete } from '@/app/(shell)/settings/_access/confirm';
import { HiddenDashboards, type Lists, type Offer } from '@/app/(shell)/settings/teams/offer';
import { useCall } from '@/app/_api/use-call';
import { Button, IconButton } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import type { Team } from '@/lib/control/access/teams';
import { limits } from '@/lib/limits';

export function NewTeam({ offer }: { offer: Offer }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus />
        New team
      </Button>
      {isOpen && <TeamDialog offer={offer} onClose={() => setOpen(false)} />}
    </>
  );
}

export function TeamActions({ team, offer }: { team: Team; offer: Offer }): ReactNode {
  const [open, setOpen] = useState<'edit' | 'delete'>();
  const close = (): void => setOpen(undefined);
  return (
    <>
      <Button variant="secondary" size="sm" onClick={() => setOpen('edit')}>
        Edit
      </Button>
      <IconButton icon={Trash2} label={`Delete ${team.name}`} onClick={() => setOpen('delete')} />
      {open === 'edit' && <TeamDialog team={team} offer={offer} onClose={close} />}
      {open === 'delete' && (
        <ConfirmDelete title={`Delete ${team.name}?`} submit="Delete" path={`/teams/${team.id}`} onClose={close}>
          Its viewers keep their accounts, and see only what their other teams do.
        </ConfirmDelete>
      )}
    </>
  );
}

function TeamDialog({ team, offer, onClose }: { team?: Team; offer: Offer; onClose(): void }): ReactNode {
  const { dashboards = [], datasets = [], members = [] } = team ?? {};
  const [lists, setLists] = useState<Lists>({ dashboards, datasets, members });
  const calling = useCall();

  function chooseDashboards(chosen: string[]): void {
    const added = offer.dashboards.filter(({ value }) => chosen.includes(value) && !lists.dashboards.includes(value));
    const needed = added.flatMap((dashboard) => dashboard.datasets);
    setLists({ ...lists, dashboards: chosen, datasets: [...new Set([...lists.datasets, ...needed])] });
  }

  function save(form: FormData): void {
    const body = { name: form.get('name'), ...lists };
    calling.call(team ? 'PUT' : 'POST', team ? `/teams/${team.id}` : '/teams', body, onClose);
  }

  return (
    <Dialog
      title={team?.name ?? 'New team'}
      description="A dashboard needs the datasets that it reads. The team can see every record of those."
      onClose={onClose}
    >
      <CallForm calling={calling} submit={team ? 'Save' : 'Create team'} onSubmit={save} onCancel={onClose}>
        <Field label="Name">
          <Input name="name" defaultValue={team?.name} autoComplete="off" maxLength={limits.nameLengthMax} required />
        </Field>
        <Chips
          legend="Dashboards"
          choices={offer.dashboards}
          chosen={lists.dashboards}
          empty="There are no dashboards yet."
          onChange={chooseDashboards}
        />
        <Chips
          legend="Datasets"
          choices={choicesOf([...offer.datasets, ...offer.dashboards.flatMap((each) => each.datasets), ...datasets])}
          chosen={lists.datasets}
          empty="There are no datasets yet."
          onChange={(chosen) => setLists({ ...lists, datasets: chosen })}
        />
        <HiddenDashboards team={lists} offer={offer} />
        <Chips
          legend="Viewers"
          choices={choicesOf(offer.viewers)}
          chosen={lists.members}
          empty="There are no viewers yet. You can choose this team when you invite one."
          onChange={(chosen) => setLists({ ...lists, members: chosen })}
        />
      </CallForm>
    </Dialog>
  );
}
