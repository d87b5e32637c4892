'use client';

import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Select } from '@/app/_ui/input';
import { withParams } from '@/lib/dashboards/exploration';
import { withSearch } from '@/lib/dashboards/links';

interface UrlChoiceProps {
  label: string;
  /** Its key in the address, which leaves out an empty value. */
  name: string;
  choices: [value: string, label: string][];
}

export function UrlChoice({ label, name, choices }: UrlChoiceProps): ReactNode {
  const [router, path, params] = [useRouter(), usePathname(), useSearchParams()];
  const choose = (value: string): void =>
    router.replace(withSearch(path, withParams(new URLSearchParams(params), { [name]: value ? [value] : [] })), {
      scroll: false,
    });
  const chosen = params.get(name) ?? '';
  return (
    <Select
      aria-label={label}
      defaultValue={chosen}
      className="max-w-56"
      onChange={({ target }) => choose(target.value)}
    >
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}
