'use client';

import * as Radix from '@radix-ui/react-dialog';
import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '@/app/_ui/button';

interface DialogProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => (typeof document === 'undefined' ? null : document.activeElement));
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 items-start justify-items-center overflow-y-auto bg-black/45 px-4 py-[12vh]">
          <Radix.Content
            onCloseAutoFocus={(event) => {
              // Radix returns focus to its own trigger, and there is none. The dialog's action may have placed it already.
              event.preventDefault();
              if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
            }}
            className={clsx(
              'bg-surface shadow-popover dark:border-line-strong relative grid w-full grid-cols-1 gap-4 rounded-2xl border p-6',
              wide ? 'max-w-3xl' : 'max-w-lg',
            )}
          >
            <div className="pr-8">
              <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
              <Radix.Description className="text-muted mt-1">{description}</Radix.Description>
            </div>
            {children}
            <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-4 right-4" />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-1 flex flex-wrap justify-end gap-2">{children}</div>;
}
