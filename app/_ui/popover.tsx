'use client';

import * as Radix from '@radix-ui/react-popover';
import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { popoverClass } from '@/app/_ui/card';

interface PopoverProps {
  trigger: ReactNode;
  label: string;
  align?: 'start' | 'end';
  className?: string;
  children(close: () => void): ReactNode;
}

export function Popover({ trigger, label, align = 'end', className, children }: PopoverProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={12}
          className={clsx(popoverClass, className)}
        >
          {children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
