'use client';

import Form from 'next/form';
import { useSearchParams } from 'next/navigation';
import type { ChangeEvent, ComponentProps, ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input, Select } from '@/app/_ui/input';

const apply = ({ target }: ChangeEvent<HTMLSelectElement>): void => target.form?.requestSubmit();

export function AuditFilters({ actors, actions }: { actors: string[]; actions: string[] }): ReactNode {
  const search = useSearchParams();
  const named = (name: string): Pick<ComponentProps<'input'>, 'name' | 'defaultValue'> => ({
    name,
    defaultValue: search.get(name) ?? '',
  });
  const kinds = [...new Set(actions.map((action) => action.split('.')[0]))];

  return (
    <Form
      action="/settings/audit"
      aria-label="Filters"
      className="mb-4 grid grid-cols-2 items-end gap-3 sm:grid-cols-3 lg:grid-cols-[1fr_1fr_1fr_9.5rem_9.5rem_auto]"
    >
      <Field label="Who">
        <Select {...named('actor')} onChange={apply}>
          <option value="">Anyone</option>
          {actors.map((actor) => (
            <option key={actor}>{actor}</option>
          ))}
        </Select>
      </Field>
      <Field label="Action">
        <Select {...named('action')} onChange={apply}>
          <option value="">Any</option>
          {kinds.map((kind) => (
            <optgroup key={kind} label={kind}>
              <option value={kind}>{kind} (all)</option>
              {actions.map((action) => action.startsWith(`${kind}.`) && <option key={action}>{action}</option>)}
            </optgroup>
          ))}
        </Select>
      </Field>
      <Field label="Subject">
        <Input {...named('subject')} type="search" placeholder="Any" autoComplete="off" />
      </Field>
      <Field label="From">
        <Input {...named('from')} type="date" />
      </Field>
      <Field label="To">
        <Input {...named('to')} type="date" />
      </Field>
      <Button variant="secondary">Filter</Button>
    </Form>
  );
}
