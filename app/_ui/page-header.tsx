import type { ReactNode } from 'react';

interface PageHeaderProps {
  title: string;
  description?: ReactNode;
  badge?: ReactNode;
  /** Actions, set to the right. */
  children?: ReactNode;
}

export function PageHeader({ title, description, badge, children }: PageHeaderProps): ReactNode {
  return (
    <header className="mb-6 flex items-end justify-between gap-4">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="text-2xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {badge}
        </div>
        {description && <p className="text-muted mt-1 max-w-3xl">{description}</p>}
      </div>
      {children}
    </header>
  );
}
