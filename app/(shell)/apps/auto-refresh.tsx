'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';

const REFRESH_MS = 3000;

/** Renders the page again on the server every few seconds, while it is visible. */
export function AutoRefresh(): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(async () => {
      if (document.hidden) return;
      // A refresh that fails leaves the page for the browser's own error, from which nothing brings it back.
      const health = await fetch('/api/v1/health').catch(() => undefined);
      if (health?.ok) router.refresh();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
