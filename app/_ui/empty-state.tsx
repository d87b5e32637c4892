import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-16 text-center">
      <span className="bg-surface text-muted shadow-card mb-4 grid size-11 place-items-center rounded-xl border">
        <Icon className="size-5" />
      </span>
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="text-muted mt-1 max-w-md wrap-anywhere">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}
