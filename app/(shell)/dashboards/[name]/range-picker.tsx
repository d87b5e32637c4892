'use client';

import * as Popover from '@radix-ui/react-popover';
import { Calendar, Check, ChevronDown } from 'lucide-react';
import Form from 'next/form';
import Link from 'next/link';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from '@/app/_ui/button';
import { Field } from '@/app/_ui/field';
import { Input } from '@/app/_ui/input';
import { formatPeriod, localTime } from '@/lib/dashboards/format';
import { PRESET_NAMES, PRESETS } from '@/lib/dashboards/presets';
import type { View } from '@/lib/dashboards/view';

const CHOICES = [
  ...PRESET_NAMES.map((name) => ({ name, label: PRESETS[name].label })),
  { name: 'all', label: 'All time' },
];

export function RangePicker({ view }: { view: View }): ReactNode {
  const { range, choice, timeZone } = view;
  const chosen = useRef<HTMLAnchorElement>(null);
  const label = typeof range === 'string' ? PRESETS[range].label : formatPeriod(range.from, range.to, timeZone);

  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="secondary" size="sm" aria-label={`Time range: ${label}`}>
          <Calendar className="text-faint" />
          {label}
          <ChevronDown className="text-faint" />
        </Button>
      </Popover.Trigger>
      <Popover.Content
        aria-label="Time range"
        align="end"
        onOpenAutoFocus={(event) => {
          // The default skips links and lands on a date, for which a phone opens its calendar.
          if (!chosen.current) return;
          event.preventDefault();
          chosen.current.focus();
        }}
        sideOffset={6}
        collisionPadding={12}
        className="bg-surface shadow-popover dark:border-line-strong z-20 w-84 rounded-xl border"
      >
        <div className="grid grid-flow-col grid-cols-2 grid-rows-5 gap-x-1 p-1.5">
          {CHOICES.map(({ name, label }) => (
            <Popover.Close key={name} asChild>
              <Link
                href={`?range=${name}`}
                ref={name === choice ? chosen : undefined}
                scroll={false}
                prefetch={false}
                aria-current={name === choice || undefined}
                className="hover:bg-sunken flex h-8 items-center justify-between rounded-lg px-2.5 text-[13px] aria-[current]:font-medium"
              >
                {label}
                {name === choice && <Check className="text-accent-ink size-4" />}
              </Link>
            </Popover.Close>
          ))}
        </div>
        <CustomRange view={view} />
      </Popover.Content>
    </Popover.Root>
  );
}

function CustomRange({ view: { range, timeZone } }: { view: View }): ReactNode {
  const dayOf = (time: number): string => localTime(time, timeZone).toISODate() ?? '';
  const fixed = typeof range === 'string' ? undefined : range;
  const [from, setFrom] = useState(fixed ? dayOf(fixed.from) : '');

  return (
    <Form action="" scroll={false} className="grid grid-cols-2 items-center gap-3 border-t p-3">
      <Field label="From">
        <Input type="date" name="from" required value={from} onChange={({ target }) => setFrom(target.value)} />
      </Field>
      <Field label="To">
        <Input type="date" name="to" required min={from} defaultValue={fixed && dayOf(fixed.to - 1)} />
      </Field>
      <p className="text-faint text-xs">Times are in {timeZone}</p>
      <Button variant="secondary" size="sm">
        Show these days
      </Button>
    </Form>
  );
}
