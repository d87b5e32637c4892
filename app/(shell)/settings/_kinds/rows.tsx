import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { cardClass } from '@/app/_ui/card';

export function Rows({ label, children }: { label: string; children: ReactNode[] }): ReactNode {
  return (
    children.length > 0 && (
      <ul aria-label={label} className={`${cardClass} mb-8 divide-y overflow-hidden`}>
        {children}
      </ul>
    )
  );
}

interface RowProps {
  icon: LucideIcon;
  name: string;
  /** Makes the whole row a link. */
  href?: string;
  badge?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Row({ icon: Icon, name, href, badge, action, children }: RowProps): ReactNode {
  return (
    <li className="has-[a:hover]:bg-sunken/60 relative flex items-center gap-3 px-4 py-3 transition">
      <span className="bg-sunken text-muted grid size-9 shrink-0 place-items-center rounded-lg">
        <Icon className="size-4.5" />
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <div className="flex flex-wrap items-center gap-x-2 font-medium">
          {href ? (
            <Link href={href} prefetch={false} className="after:absolute after:inset-0">
              {name}
            </Link>
          ) : (
            name
          )}
          {badge}
        </div>
        <div className="text-muted text-[13px]">{children}</div>
      </div>
      <div className="relative empty:hidden">{action}</div>
    </li>
  );
}
