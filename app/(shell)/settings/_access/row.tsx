import type { ReactNode } from 'react';
import { Card } from '@/app/_ui/card';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Card>
      <ul aria-label={label} className="divide-y">
        {children}
      </ul>
    </Card>
  );
}

interface RowProps {
  title: string;
  badges?: ReactNode;
  /** The lines under the title. */
  children: ReactNode;
  actions: ReactNode;
}

export function Row({ title, badges, children, actions }: RowProps): ReactNode {
  return (
    <li aria-label={title} className="flex flex-wrap items-center gap-x-4 gap-y-1 py-3 pr-3 pl-5">
      <div className="min-w-0 flex-1 basis-44">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <p className="truncate font-medium">{title}</p>
          {badges}
        </div>
        <div className="text-muted mt-0.5 text-[13px] wrap-anywhere">{children}</div>
      </div>
      <div className="ml-auto flex shrink-0 items-center gap-1">{actions}</div>
    </li>
  );
}
