'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useIncidents } from '@/app/(shell)/incidents/use-incidents';

/** Renders the page again on the server once the incidents are no longer as it found them. */
export function RefreshOnChange({ mark, count }: { mark: string; count: number }): ReactNode {
  const [router, news] = [useRouter(), useIncidents()];
  const catchUp = useEffectEvent(() => {
    if (news && (news.mark !== mark || news.count !== count)) router.refresh();
  });
  useEffect(() => catchUp(), [news]);
  return null;
}

/** `start` is what the server counted for the first page. */
export function IncidentsBadge({ start }: { start: number }): ReactNode {
  const count = useIncidents()?.count ?? start;
  if (count === 0) return null;
  return (
    <span className="bg-bad text-surface relative -mr-0.5 min-w-4.5 rounded-full px-1.25 text-center text-[11px]/4.5 font-semibold tabular-nums">
      {count > 99 ? '99+' : count}
      <span className="sr-only"> to attend to</span>
    </span>
  );
}
