import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { cardClass } from '@/app/_ui/card';

interface DefinitionCardProps {
  href: string;
  name: string;
  title?: string;
  badge: ReactNode;
  description: string;
  children: ReactNode;
}

/** An entry in a list of apps, forecasts or briefings. */
export function DefinitionCard({
  href,
  name,
  title = name,
  badge,
  description,
  children,
}: DefinitionCardProps): ReactNode {
  return (
    <Link href={href} prefetch={false} className={`${cardClass} hover:border-line-strong p-5 transition`}>
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h2 className="truncate text-base font-semibold">{title}</h2>
        {badge}
        <SimulatedBadge name={name} />
        <ChevronRight className="text-faint ml-auto size-4 shrink-0" />
      </div>
      <p className="text-muted mt-1 text-[13px] wrap-anywhere not-last:mb-3">{description}</p>
      {children}
    </Link>
  );
}
