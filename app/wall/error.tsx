'use client';

import { RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { EmptyState } from '@/app/_ui/empty-state';

const RETRY_MS = 5000;

/** Nobody stands by a wall to reload it. A reload with no server would end on the browser's own error page. */
export default function WallError(): ReactNode {
  useEffect(() => {
    async function retry(): Promise<void> {
      const reply = await fetch('/api/v1/health').catch(() => undefined);
      if (reply?.ok) location.reload();
    }
    const timer = setInterval(() => void retry(), RETRY_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <main className="grid min-h-dvh place-items-center">
      <EmptyState icon={RefreshCw} title="This wall could not be shown">
        It will come back by itself once the server is ready.
      </EmptyState>
    </main>
  );
}
