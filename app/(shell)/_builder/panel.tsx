import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '@/app/_ui/button';
import { cardClass } from '@/app/_ui/card';

interface PanelProps {
  title: string;
  /** Beside the canvas it always shows. On a narrow screen it is a sheet, shown only when open. */
  isOpen: boolean;
  /** Each new number moves the focus to its first text box. */
  focusRequest: number;
  onClose(): void;
  children: ReactNode;
}

export function Panel({ title, isOpen, focusRequest, onClose, children }: PanelProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const first = focusRequest > 0 ? body.current?.querySelector('input') : undefined;
    first?.focus();
    first?.select();
  }, [focusRequest]);

  return (
    <aside
      aria-label={title}
      className={clsx(
        cardClass,
        'max-lg:shadow-popover z-30 flex flex-col max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:max-h-[55dvh] max-lg:rounded-b-none',
        'lg:sticky lg:top-16 lg:z-10 lg:max-h-[calc(100dvh-9rem)]',
        !isOpen && 'max-lg:hidden',
      )}
      onKeyDown={({ key, target }) => {
        // A list that is open takes the key for itself.
        const closesList = target instanceof HTMLInputElement && target.ariaExpanded === 'true';
        if (key === 'Escape' && isOpen && !closesList) onClose();
      }}
    >
      <header className="flex h-12 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="font-semibold">{title}</h2>
        {isOpen && <IconButton icon={X} label={`Close ${title.toLowerCase()}`} onClick={onClose} />}
      </header>
      <div ref={body} className="relative overflow-y-auto overscroll-contain p-4">
        {children}
      </div>
    </aside>
  );
}
