import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const CONTROL =
  'h-9 w-full min-w-0 rounded-lg border border-line-strong bg-surface px-3 text-sm font-normal text-ink shadow-card placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-60';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={clsx(CONTROL, className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(CONTROL, className)} {...props} />;
}
