'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CallForm } from '@/app/_ui/call-form';
import { Chips, choicesOf, namesOf, Options } from '@/app/(shell)/settings/_access/choices';
import { SecretDialog } from '@/app/(shell)/settings/_access/secret-dialog';
import { useCall } from '@/app/_api/use-call';
import { Button } from '@/app/_ui/button';
import { Dialog } from '@/app/_ui/dialog';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { LIMITABLE_RIGHTS, type Right } from '@/lib/control/access/rights';
import { limits } from '@/lib/limits';

const RIGHT_WORDS: Record<Right, { label: string; hint: string }> = {
  view: { label: 'View', hint: 'Query datasets and read dashboards.' },
  inspect: { label: 'Inspect', hint: 'Read definitions, apps and raw events.' },
  send: { label: 'Send', hint: 'Post events to topics.' },
  edit: { label: 'Edit', hint: 'Apply and delete definitions.' },
  administer: { label: 'Administer', hint: 'Manage people, tokens and secrets.' },
};

const LIVES = { 7: 'In a week', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year' };

/** What its maker has to give. */
interface Offer {
  rights: Right[];
  datasets: string[];
}

export function NewToken(offer: Offer): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus />
        New token
      </Button>
      {isOpen && <TokenDialog offer={offer} onClose={() => setOpen(false)} />}
    </>
  );
}

function TokenDialog({ offer, onClose }: { offer: Offer; onClose(): void }): ReactNode {
  const [rights, setRights] = useState<Right[]>([offer.rights.includes('send') ? 'send' : 'view']);
  const [datasets, setDatasets] = useState<string[]>([]);
  const [token, setToken] = useState<string>();
  const calling = useCall<{ token: string }>();
  const wide = rights.find((right) => !LIMITABLE_RIGHTS.includes(right));
  const canLimit = (right: Right): boolean => rights.includes(right) && !wide;

  function create(form: FormData): void {
    const topics = namesOf(form.get('topics'));
    const request = {
      name: form.get('name'),
      rights,
      topics: topics.length > 0 ? topics : undefined,
      datasets: canLimit('view') && datasets.length > 0 ? datasets : undefined,
      days: Number(form.get('days')) || undefined,
    };
    calling.call('POST', '/tokens', request, (reply) => setToken(reply.token));
  }

  if (token) {
    return (
      <SecretDialog title="Your new token" label="Token" secret={token} onClose={onClose}>
        Send it in the header “Authorization: Bearer TOKEN”, or give it to the command line as STREAMGAUGE_TOKEN.
      </SecretDialog>
    );
  }
  return (
    <Dialog title="New token" description="Give it only what its job needs." onClose={onClose}>
      <CallForm calling={calling} submit="Create token" onSubmit={create} onCancel={onClose}>
        <div className="grid gap-3 sm:grid-cols-[1fr_10rem]">
          <Field label="Name">
            <Input name="name" placeholder="Web shop" autoComplete="off" maxLength={limits.nameLengthMax} required />
          </Field>
          <Field label="Expires">
            <Select name="days" defaultValue="">
              {Object.entries({ ...LIVES, '': 'Never' }).map(([days, label]) => (
                <option key={days} value={days}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        </div>
        <Options
          legend="Rights"
          several
          choices={offer.rights.map((value) => ({ value, ...RIGHT_WORDS[value] }))}
          chosen={rights}
          onChange={setRights}
        />
        {wide && (
          <Notice>The right to {wide} reaches all data, so this token cannot be limited to topics or datasets.</Notice>
        )}
        {canLimit('send') && (
          <Field label="Only to these topics" hint="Separate them with commas. Empty means any topic.">
            <Input name="topics" placeholder="orders, returns" autoComplete="off" spellCheck={false} />
          </Field>
        )}
        {canLimit('view') && (
          <Chips
            legend="Only these datasets (none means all that you see)"
            choices={choicesOf(offer.datasets)}
            chosen={datasets}
            empty="There are no datasets yet."
            onChange={setDatasets}
          />
        )}
      </CallForm>
    </Dialog>
  );
}
