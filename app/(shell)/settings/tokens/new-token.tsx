'use client';

import { type ReactNode, useActionState } from 'react';
import { createToken } from '@/app/_api/actions';
import { Button } from '@/app/_ui/button';
import { Card } from '@/app/_ui/card';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { ShownOnce } from '@/app/_ui/shown-once';
import { limits } from '@/lib/limits';

export function NewToken(): ReactNode {
  const [token, create, pending] = useActionState<string | null, FormData>(
    (_, form) => createToken(String(form.get('name'))),
    null,
  );

  return (
    <Card className="grid gap-4 p-5">
      <form action={create} className="grid grid-cols-[minmax(0,24rem)_auto] items-end justify-start gap-3">
        <Field label="Name">
          <Input
            name="name"
            placeholder="Web shop"
            autoComplete="off"
            pattern=".*\S.*"
            maxLength={limits.nameLengthMax}
            required
          />
        </Field>
        <Button disabled={pending}>Create token</Button>
      </form>
      {token && <ShownOnce label="New token" secret={token} />}
    </Card>
  );
}
