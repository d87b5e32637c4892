import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { cardClass } from '@/app/_ui/card';

interface SectionProps {
  title: string;
  /** A line under the title. */
  about?: string;
  /** Its content reaches the edges, as a table does. */
  isFlush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Section({ title, about, isFlush, className, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={clsx(cardClass, 'flex flex-col', !isFlush && 'p-4 sm:px-5', className)}>
      <header className={isFlush ? 'px-4 pt-4 sm:px-5' : 'mb-3'}>
        <h2 className="font-semibold">{title}</h2>
        {about && <p className="text-muted text-[13px] wrap-anywhere">{about}</p>}
      </header>
      {children}
    </section>
  );
}
