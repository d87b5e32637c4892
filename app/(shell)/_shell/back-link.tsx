import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

export function BackLink({ href, label }: { href: string; label: string }): ReactNode {
  return (
    <Link
      href={href}
      className="text-muted hover:text-ink mb-3 inline-flex items-center gap-1.5 text-[13px] font-medium"
    >
      <ArrowLeft className="size-4" />
      {label}
    </Link>
  );
}
