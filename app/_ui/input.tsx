import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const CONTROL =
  'w-full min-w-0 rounded-lg border border-line-strong bg-surface px-3 text-sm font-normal text-ink shadow-card placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-bad';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, 'h-9', className)} {...props} />;
}

/** Grows with its text. */
export function TextArea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea className={clsx(CONTROL, 'block field-sizing-content min-h-9 py-2', className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={clsx('relative block min-w-0', className)}>
      <select className={clsx(CONTROL, 'h-9 appearance-none truncate pr-7')} {...props} />
      <ChevronDown className="text-faint pointer-events-none absolute top-2.5 right-2 size-4" />
    </span>
  );
}
