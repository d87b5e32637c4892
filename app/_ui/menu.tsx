'use client';

import * as Radix from '@radix-ui/react-dropdown-menu';
import { clsx } from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { popoverClass } from '@/app/_ui/card';

const ITEM =
  'data-highlighted:bg-sunken flex h-8 cursor-pointer items-center gap-2 rounded-lg px-2.5 text-[13px] outline-none select-none [&_svg]:size-4';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className={clsx(popoverClass, 'min-w-48 p-1.5')}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  children: string;
  /** Makes it a download. */
  href?: string;
  onSelect?(): void;
}

export function MenuItem({ icon: Icon, children, href, onSelect }: MenuItemProps): ReactNode {
  const Tag = href ? 'a' : 'div';
  return (
    <Radix.Item asChild className={ITEM} onSelect={onSelect}>
      <Tag href={href}>
        <Icon className="text-faint" />
        {children}
      </Tag>
    </Radix.Item>
  );
}

interface MenuChoicesProps {
  /** Labels, by value. */
  choices: Record<string, string>;
  value: string;
  onChange(value: string): void;
}

export function MenuChoices({ choices, value, onChange }: MenuChoicesProps): ReactNode {
  return (
    <Radix.RadioGroup value={value} onValueChange={onChange}>
      {Object.entries(choices).map(([choice, label]) => (
        <Radix.RadioItem key={choice} value={choice} className={clsx(ITEM, 'justify-between')}>
          {label}
          <Radix.ItemIndicator>
            <Check className="text-accent-ink" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
