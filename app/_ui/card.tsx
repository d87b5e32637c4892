import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

export const cardClass = 'min-w-0 rounded-xl border bg-surface shadow-card';

/** Has no padding of its own, so that a table can reach its edges. */
export function Card({ className, ...props }: ComponentProps<'div'>) {
  return <div className={clsx(cardClass, className)} {...props} />;
}
