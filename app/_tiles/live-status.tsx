import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Freshness } from '@/lib/dashboards/pulse';

const DOTS = { live: 'bg-good', quiet: 'bg-faint', behind: 'bg-warn', stale: 'bg-bad' };

export function LiveStatus({ freshness: { state, label } }: { freshness: Freshness }): ReactNode {
  return (
    <span
      role="status"
      aria-label="Freshness"
      className="text-muted inline-flex items-center gap-2 text-[13px] font-medium whitespace-nowrap"
    >
      <span className="relative size-2">
        {state === 'live' && (
          <span className="bg-good absolute inset-0 animate-ping rounded-full opacity-40 [animation-duration:2s]" />
        )}
        <span className={clsx('absolute inset-0 rounded-full', DOTS[state])} />
      </span>
      {label}
    </span>
  );
}
