'use client';

import { type FormEvent, type ReactNode, useRef, useState, useTransition } from 'react';
import { eraseRecords, findRecords } from '@/app/(shell)/settings/erase/actions';
import { Found } from '@/app/(shell)/settings/erase/found';
import { Ago } from '@/app/_ui/ago';
import { Button } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Confirm } from '@/app/_ui/confirm';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { Notice } from '@/app/_ui/notice';
import type { ErasureRequest, Findings } from '@/lib/calls/storage';
import { counted } from '@/lib/counted';
import { limits } from '@/lib/limits';

interface Search {
  request: Required<ErasureRequest>;
  findings: Findings;
}

export function Eraser({ knownFields }: { knownFields: string[] }): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [search, setSearch] = useState<Search>();
  const [failure, setFailure] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const [pending, start] = useTransition();
  const records = search?.findings.places.reduce((sum, place) => sum + place.records, 0) ?? 0;

  function find(request: ErasureRequest): void {
    start(async () => {
      const found = await findRecords(request);
      setFailure('failure' in found ? found.failure : undefined);
      setSearch('failure' in found ? undefined : { request: { ...request, fields: found.fields }, findings: found });
    });
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    find({ field: String(data.get('field')), value: String(data.get('value')) });
  }

  function choose({ request, findings }: Search, fields: string[]): void {
    if (fields.length === 0) return;
    setSearch({ request: { ...request, fields }, findings });
    find({ ...request, fields });
  }

  async function erase({ request }: Search): Promise<string | undefined> {
    const failed = await eraseRecords(request);
    if (failed) return failed;
    setSearch(undefined);
    form.current?.reset();
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      <Card className="p-5">
        {/* A POST even before the page's scripts have come, so that the value is never in an address. */}
        <form
          ref={form}
          method="post"
          onSubmit={submit}
          onChange={() => setSearch(undefined)}
          autoComplete="off"
          className="grid items-end gap-3 sm:grid-cols-[1fr_1.5fr_auto]"
        >
          <Field label="Field">
            <Input name="field" list="known-fields" placeholder="customer.email" spellCheck={false} required />
          </Field>
          <Field label="Value, exactly as it was sent">
            <Input
              name="value"
              placeholder="ann@example.com"
              spellCheck={false}
              maxLength={limits.erasedValueLengthMax}
              required
            />
          </Field>
          <Button variant={search ? 'secondary' : 'primary'} disabled={pending} className="w-32">
            {pending && !isAsking ? 'Searching…' : 'Find records'}
          </Button>
        </form>
        <datalist id="known-fields">
          {knownFields.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Card>
      {failure && <Notice tone="bad">{failure}</Notice>}
      {search?.findings.places.length === 0 && (
        <Notice>
          No topic or dataset has this value.{' '}
          {search.findings.erasedAt ? (
            <>
              Last erased: <Ago time={new Date(search.findings.erasedAt)} />.
            </>
          ) : (
            'Capitals and spaces count.'
          )}
        </Notice>
      )}
      {search && search.findings.places.length > 0 && (
        <Found
          findings={search.findings}
          fields={search.request.fields}
          onChoose={(fields) => choose(search, fields)}
        />
      )}
      {search && (
        <Button
          variant={records > 0 ? 'danger' : 'secondary'}
          disabled={pending}
          className="justify-self-end"
          onClick={() => setAsking(true)}
        >
          {records > 0 ? `Erase ${counted(records, 'record')}` : 'Erase from apps’ state anyway'}
        </Button>
      )}
      {search && isAsking && (
        <Confirm
          title="Erase for good?"
          description={`All that has “${search.request.value}” in a chosen field is deleted. This cannot be undone. Events that come later are taken in as usual.`}
          keep="Cancel"
          confirm="Erase"
          onConfirm={() => erase(search)}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
