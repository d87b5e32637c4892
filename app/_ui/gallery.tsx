import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

export function Gallery({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-1 gap-2 sm:grid-cols-2 md:grid-cols-3">{children}</div>;
}

interface GalleryCardProps {
  icon: LucideIcon;
  title: ReactNode;
  children: ReactNode;
  isBusy?: boolean;
  /** Makes it a link. */
  href?: string;
  onClick?(): void;
}

const CARD =
  'bg-surface hover:border-accent hover:bg-accent-soft/40 flex items-start gap-3 rounded-xl border p-3 text-left transition';

export function GalleryCard({ icon: Icon, title, children, isBusy, href, onClick }: GalleryCardProps): ReactNode {
  const content = (
    <>
      <span className="bg-accent-soft text-accent-ink grid size-9 shrink-0 place-items-center rounded-lg">
        <Icon className={clsx('size-4.5', isBusy && 'animate-spin')} />
      </span>
      <span className="text-muted min-w-0 text-xs wrap-anywhere">
        <b className="text-ink block text-[13px]/5 font-semibold">{title}</b> {children}
      </span>
    </>
  );
  return href ? (
    <Link href={href} prefetch={false} className={CARD}>
      {content}
    </Link>
  ) : (
    <button className={CARD} onClick={onClick}>
      {content}
    </button>
  );
}
