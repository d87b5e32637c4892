'use client';

import { ExternalLink } from 'lucide-react';
import { type ReactNode, useActionState } from 'react';
import { type Created, createLink } from '@/app/(shell)/walls/actions';
import { Button, buttonClass } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import { ShownOnce } from '@/app/_ui/shown-once';
import { formatDuration } from '@/lib/dashboards/format';
import { limits } from '@/lib/limits';
import { SECOND } from '@/lib/time/units';

const SECONDS = [10, 20, limits.wallSecondsDefault, 60, 120, 300];

export function NewLink({ dashboards }: { dashboards: { name: string; title: string }[] }): ReactNode {
  const [created, create, pending] = useActionState<Created | undefined, FormData>(
    (_, form) =>
      createLink({
        name: form.get('name'),
        dashboards: form.getAll('dashboard'),
        seconds: Number(form.get('seconds')),
      }),
    undefined,
  );

  return (
    <Card className="grid gap-4 p-5">
      <form action={create} className="grid gap-4">
        <div className="grid gap-3 sm:grid-cols-[minmax(0,24rem)_12rem]">
          <Field label="Name">
            <Input
              name="name"
              placeholder="Warehouse screen"
              autoComplete="off"
              pattern=".*\S.*"
              maxLength={limits.nameLengthMax}
              required
            />
          </Field>
          <Field label="Show each screen for">
            <Select name="seconds" defaultValue={limits.wallSecondsDefault}>
              {SECONDS.map((seconds) => (
                <option key={seconds} value={seconds}>
                  {formatDuration(seconds * SECOND)}
                </option>
              ))}
            </Select>
          </Field>
        </div>
        <fieldset className="flex min-w-0 flex-wrap gap-2">
          <legend className="mb-1.5 text-[13px] font-medium">Dashboards</legend>
          {dashboards.map(({ name, title }) => (
            <label
              key={name}
              className="border-line-strong has-checked:border-accent has-checked:bg-accent-soft flex h-9 max-w-full cursor-pointer items-center gap-2 rounded-lg border px-3 text-[13px]"
            >
              <input
                type="checkbox"
                name="dashboard"
                value={name}
                defaultChecked={dashboards.length === 1}
                className="accent-accent"
              />
              <span className="truncate">{title}</span>
            </label>
          ))}
        </fieldset>
        <Button disabled={pending} className="justify-self-start">
          Create link
        </Button>
      </form>
      {created && 'failure' in created && <Notice tone="bad">{created.failure}</Notice>}
      {created && 'path' in created && (
        <>
          <ShownOnce label="New wall link" secret={location.origin + created.path} />
          <a
            href={created.path}
            target="_blank"
            rel="noreferrer"
            className={buttonClass({ variant: 'secondary', size: 'sm', className: 'justify-self-start' })}
          >
            <ExternalLink />
            Open it
          </a>
        </>
      )}
    </Card>
  );
}
