import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export const cardClass = 'min-w-0 rounded-xl border bg-surface shadow-card';
export const popoverClass = 'z-50 rounded-xl border bg-surface shadow-popover dark:border-line-strong';

/** Has no padding of its own, so that a table can reach its edges. */
export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={clsx(cardClass, className)} {...props} />;
}
