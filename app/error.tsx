'use client';

import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/app/_ui/button';
import { EmptyState } from '@/app/_ui/empty-state';

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <div className="py-[10vh]">
      <EmptyState
        icon={TriangleAlert}
        title="This page could not be loaded"
        action={<Button onClick={() => retry()}>Try again</Button>}
      >
        The server may be restarting. If this goes on, its log has the cause.
      </EmptyState>
    </div>
  );
}
