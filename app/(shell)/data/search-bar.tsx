'use client';

import Form from 'next/form';
import type { ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { Button } from '@/app/_ui/button';
import { Input } from '@/app/_ui/input';

interface SearchBarProps {
  name: string;
  label: string;
  placeholder: string;
  action: string;
  value: string;
  /** Goes along in the address. */
  connection?: string;
}

function Submit({ children }: { children: string }): ReactNode {
  const { pending } = useFormStatus();
  return (
    <Button variant="secondary" aria-busy={pending} className="aria-busy:animate-pulse">
      {children}
    </Button>
  );
}

export function SearchBar({ name, label, placeholder, action, value, connection }: SearchBarProps): ReactNode {
  return (
    <Form action="" scroll={false} role="search" className="mb-3 flex max-w-2xl gap-2">
      {connection && <input type="hidden" name="connection" value={connection} />}
      <Input
        type="search"
        {...{ name, placeholder }}
        aria-label={label}
        defaultValue={value}
        autoComplete="off"
        spellCheck={false}
      />
      <Submit>{action}</Submit>
    </Form>
  );
}
